// FactEditor's whole greedy loop; see editor/decoder.cpp.
//
// A block decodes a tile of drafts in lockstep, one action each in a round, and takes a new draft
// from the launch's queue whenever one ends. Its vectors are in global memory, which the caches
// hold, so that neither the model nor a draft's memory is limited by shared memory.
#pragma once

#include "cuda/kernels/encode.hpp"
#include "editor/rules.hpp"

namespace factsum::cuda {

struct Network {
  int buffer_size, memory_size, stream_size, attention_size, writable;
  Layer from_stream;  // the stream's share of [attention; decision]
  Layer from_context;
  Layer from_decision;  // [words; the copy attention's query]
  Layer stream;
  Rows fed;  // W_p e(y) for every word
  const float *attention_vector, *copy_vector, *action, *gate;
  float gate_bias;
};

// The rows of a memory that have the same object form a chain. The null row is in none.
struct Object {
  std::int32_t word;  // -1 unless this row is the first of its chain
  std::int32_t next;  // 0 ends the chain
};

struct Extent {
  std::uint32_t first, count;
};

struct Decode {
  struct Lane {
    Draft draft;
    std::int32_t number;  // of the draft; -1 once the lane is free
    std::int32_t head, run, steps;
    std::uint32_t packed;  // where an ended draft's steps go
    float gate;
    editor::Step step;
    bool fresh;
  };

  struct Group {
    int size, lanes[kTile];
  };

  struct Shared {
    Stage stage;
    Lane lanes[kTile];
    Group active, writers, movers;
  };

  static constexpr int kResident = 2;

  Network net;
  const Draft* drafts;
  std::uint32_t count;
  int tile, max_run;
  Rows buffer, from_buffer;  // for each word; the second is laid out like `from_stream`
  Rows memory, keys;         // for each row; keys are [attention; copy]
  Rows start;
  const Object* objects;

  float* row_weights;
  float* scratch;           // scratch_floats() for each block
  editor::Step* logs;       // room for (max_run + 1) steps a word
  std::uint32_t* counters;  // drafts taken, and steps packed; both start at 0
  editor::Step* steps;
  Extent* extents;  // of each draft in `steps`

  static constexpr int padded(int size) { return (size + 3) / 4 * 4; }

  // For a product's result, which is used up before the next but one.
  constexpr int widest() const { return std::max(net.from_decision.outputs, net.stream.outputs); }

  constexpr std::size_t scratch_floats() const {
    return std::size_t(tile) * (net.from_stream.outputs + widest() + 3 * padded(net.stream_size) +
                                padded(net.memory_size));
  }

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Shared& shared) const;
};

template <class Block>
class Lockstep {
 public:
  FACTSUM_DEVICE Lockstep(const Decode& job, Block& block, Decode::Shared& shared)
      : job_(job), net_(job.net), block_(block), warp_(block), shared_(shared) {}

  FACTSUM_DEVICE void run() {
    for (int i = block_.thread(); i < job_.tile; i += Block::kThreads) take_draft(shared_.lanes[i]);
    for (;;) {
      block_.sync();
      gather(shared_.active, [](const Lane& lane) { return lane.number >= 0; });
      start_streams();
      block_.sync();
      if (shared_.active.size == 0) return;
      decide();
      gather(shared_.writers, [](const Lane& lane) { return is(lane, kGen); });
      gather(shared_.movers, [](const Lane& lane) {
        return is(lane, kGen) || (is(lane, kKeep) && lane.head + 1 < lane.draft.words);
      });
      block_.sync();
      if (shared_.writers.size > 0) write();
      if (shared_.movers.size > 0) feed_streams();
      record();
    }
  }

 private:
  using Lane = Decode::Lane;
  using Group = Decode::Group;
  static constexpr int kWarp = Block::kWarp, kWarps = Warp<Block>::kCount;

  // The scratch: two results of products, by place in a group; then four vectors, by lane.
  FACTSUM_DEVICE float* from_stream(int place) const {
    return job_.scratch + block_.index() * job_.scratch_floats() + place * net_.from_stream.outputs;
  }
  FACTSUM_DEVICE float* product() const { return from_stream(job_.tile); }
  FACTSUM_DEVICE float* vector(int kind, int lane) const {
    return product() + job_.tile * job_.widest() +
           (kind * job_.tile + lane) * Decode::padded(net_.stream_size);
  }
  FACTSUM_DEVICE float* stream(int lane) const { return vector(0, lane); }
  FACTSUM_DEVICE float* cell(int lane) const { return vector(1, lane); }
  FACTSUM_DEVICE float* decision(int lane) const { return vector(2, lane); }
  FACTSUM_DEVICE float* context(int lane) const { return vector(3, 0) + lane * net_.memory_size; }

  FACTSUM_DEVICE Lane& lane_of(const Group& group, int place) const {
    return shared_.lanes[group.lanes[place]];
  }
  FACTSUM_DEVICE static std::size_t word_of(const Lane& lane) {
    return lane.draft.first_word + lane.head;
  }
  FACTSUM_DEVICE static bool is(const Lane& lane, Action action) {
    return lane.number >= 0 && lane.step.action == action;
  }
  FACTSUM_DEVICE editor::Step* log(const Lane& lane) const {
    return job_.logs + std::size_t(lane.draft.first_word) * (job_.max_run + 1);
  }

  template <class Wanted>
  FACTSUM_DEVICE void gather(Group& group, Wanted wanted) {
    if (block_.thread() != 0) return;
    int size = 0;
    for (int i = 0; i < job_.tile; ++i) {
      if (wanted(shared_.lanes[i])) group.lanes[size++] = i;
    }
    group.size = size;
  }

  FACTSUM_DEVICE void take_draft(Lane& lane) {
    const std::uint32_t number = block_.fetch_add(job_.counters[0], 1);
    lane.fresh = number < job_.count;
    lane.number = lane.fresh ? std::int32_t(number) : -1;
    lane.head = lane.run = lane.steps = 0;
    if (lane.fresh) lane.draft = job_.drafts[number];
  }

  FACTSUM_DEVICE void start_streams() {
    for (int i = warp_.index; i < job_.tile; i += kWarps) {
      if (!shared_.lanes[i].fresh) continue;
      const float* start = job_.start[shared_.lanes[i].number];
      for (int k = warp_.member; k < net_.stream_size; k += kWarp)
        stream(i)[k] = start[k], cell(i)[k] = 0;
    }
  }

  // row_weights = softmax over each lane's rows of v . tanh(query + key). It ends with a barrier.
  template <class Query>
  FACTSUM_DEVICE void weigh_rows(const Group& group, const float* v, int key_offset, Query query) {
    // The rows of all lanes are dealt out to the warps.
    for (int place = 0, j = warp_.index; place < group.size; ++place) {
      const Draft draft = lane_of(group, place).draft;
      for (; j < draft.rows; j += kWarps) {
        const float* key = job_.keys[draft.first_row + j] + key_offset;
        float sum = 0;
        for (int k = warp_.member; k < net_.attention_size; k += kWarp)
          sum += v[k] * squash(query(place, k) + key[k]);
        sum = warp_.sum(sum);
        if (warp_.member == 0) job_.row_weights[draft.first_row + j] = sum;
      }
      j -= draft.rows;
    }
    block_.sync();
    for (int place = warp_.index; place < group.size; place += kWarps) {
      const Draft draft = lane_of(group, place).draft;
      float* weights = job_.row_weights + draft.first_row;
      const Softmax softmax = fit_softmax(weights, draft.rows);
      for (int j = warp_.member; j < draft.rows; j += kWarp) weights[j] = softmax(weights[j]);
    }
    block_.sync();
  }

  struct Softmax {
    float top, scale;
    FACTSUM_DEVICE float operator()(float logit) const { return expf(logit - top) * scale; }
  };

  FACTSUM_DEVICE Softmax fit_softmax(const float* logits, int size) const {
    float top = -INFINITY, total = 0;
    for (int i = warp_.member; i < size; i += kWarp) top = fmaxf(top, logits[i]);
    top = warp_.max(top);
    for (int i = warp_.member; i < size; i += kWarp) total += expf(logits[i] - top);
    return {top, 1 / warp_.sum(total)};
  }

  FACTSUM_DEVICE void decide() {
    const Group& active = shared_.active;
    const auto streams = [&](int place, int k) { return stream(active.lanes[place])[k]; };
    multiply(block_, shared_.stage, net_.from_stream, active.size, streams, from_stream(0));
    const auto summed = [&](int place, int k) {
      return from_stream(place)[k] + job_.from_buffer[word_of(lane_of(active, place))][k];
    };
    weigh_rows(active, net_.attention_vector, 0, summed);
    const auto contexts = [&](int place, int k) {
      const Draft draft = lane_of(active, place).draft;
      float sum = 0;
      for (int j = draft.first_row; j < draft.first_row + draft.rows; ++j)
        sum += job_.row_weights[j] * job_.memory[j][k];
      return context(active.lanes[place])[k] = sum;
    };
    multiply(block_, shared_.stage, net_.from_context, active.size, contexts, product());

    const int size = net_.stream_size;
    for (int place = warp_.index; place < active.size; place += kWarps) {
      const float* from_context = product() + place * net_.from_context.outputs;
      float keep = 0, drop = 0, gen = 0, gate = 0;
      for (int k = warp_.member; k < size; k += kWarp) {
        const float z = squash(from_context[k] + summed(place, net_.attention_size + k));
        decision(active.lanes[place])[k] = z;
        keep += z * net_.action[k];
        drop += z * net_.action[size + k];
        gen += z * net_.action[2 * size + k];
        gate += z * net_.gate[k];
      }
      keep = warp_.sum(keep), drop = warp_.sum(drop), gen = warp_.sum(gen), gate = warp_.sum(gate);
      if (warp_.member != 0) continue;
      Lane& lane = lane_of(active, place);
      lane.gate = sigmoid(gate + net_.gate_bias);
      lane.step = editor::choose_action(keep, drop, gen, lane.head + 1 < lane.draft.words,
                                        lane.run < job_.max_run);
    }
    block_.sync();
  }

  FACTSUM_DEVICE void write() {
    const Group& writers = shared_.writers;
    const auto decisions = [&](int place, int k) { return decision(writers.lanes[place])[k]; };
    multiply(block_, shared_.stage, net_.from_decision, writers.size, decisions, product());
    const Rows results{product(), net_.from_decision.outputs};
    weigh_rows(writers, net_.copy_vector, net_.attention_size,
               [&](int place, int k) { return results[place][net_.writable + k]; });
    for (int place = warp_.index; place < writers.size; place += kWarps)
      choose_word(lane_of(writers, place), results[place]);
    block_.sync();
  }

  // The best word is the best generated one or an object, so only those are compared.
  FACTSUM_DEVICE void choose_word(Lane& lane, const float* logits) const {
    const Softmax softmax = fit_softmax(logits, net_.writable);
    const float gate = lane.gate;
    float best = -1;
    std::int32_t word = 0, row = -1;
    const auto offer = [&](float chance, std::int32_t id, std::int32_t from) {
      if (editor::likelier(chance, id, best, word)) best = chance, word = id, row = from;
    };
    for (int id = warp_.member; id < net_.writable; id += kWarp) {
      if (logits[id] == softmax.top) offer(gate * softmax(logits[id]), id, -1);
    }
    const Object* objects = job_.objects + lane.draft.first_row;
    const float* weights = job_.row_weights + lane.draft.first_row;
    for (int first = warp_.member; first < lane.draft.rows; first += kWarp) {
      const std::int32_t id = objects[first].word;
      if (id < 0) continue;
      float mass = 0;
      int heaviest = first;
      for (int j = first; j != 0; j = objects[j].next) {
        mass += weights[j];
        if (weights[j] > weights[heaviest]) heaviest = j;
      }
      const float generated = id < net_.writable ? gate * softmax(logits[id]) : 0;
      const float copied = (1 - gate) * mass;
      offer(generated + copied, id, copied > generated ? heaviest : -1);
    }
    for (int distance = kWarp / 2; distance > 0; distance /= 2) {
      const float chance = block_.exchange(best, distance);
      const std::int32_t id = block_.exchange(word, distance);
      offer(chance, id, block_.exchange(row, distance));
    }
    if (warp_.member == 0) lane.step = {kGen, word, row, lane.step.probability * best};
  }

  FACTSUM_DEVICE void feed_streams() {
    const Group& movers = shared_.movers;
    const int size = net_.stream_size;
    const auto inputs = [&](int place, int k) {
      const Lane& lane = lane_of(movers, place);
      if (k < net_.memory_size) return context(movers.lanes[place])[k];
      k -= net_.memory_size;
      if (k >= net_.buffer_size) return stream(movers.lanes[place])[k - net_.buffer_size];
      return lane.step.action == kGen ? net_.fed[lane.step.word][k] : job_.buffer[word_of(lane)][k];
    };
    multiply(block_, shared_.stage, net_.stream, movers.size, inputs, product());
    for (int at = block_.thread(); at < movers.size * size; at += Block::kThreads) {
      const int place = at / size, k = at % size, lane = movers.lanes[place];
      const auto gate = [&](int which) { return product()[(4 * place + which) * size + k]; };
      stream(lane)[k] = lstm_unit(gate, cell(lane)[k], cell(lane)[k]);
    }
  }

  // Logs each lane's step. The log of a draft that has ended is packed, and its lane reused.
  FACTSUM_DEVICE void record() {
    const Group& active = shared_.active;
    for (int place = block_.thread(); place < active.size; place += Block::kThreads) {
      Lane& lane = lane_of(active, place);
      log(lane)[lane.steps++] = lane.step;
      lane.fresh = false;
      lane.run = lane.step.action == kGen ? lane.run + 1 : 0;
      lane.head += lane.step.action != kGen;
      if (lane.head < lane.draft.words) continue;
      lane.packed = block_.fetch_add(job_.counters[1], lane.steps);
      job_.extents[lane.number] = {lane.packed, std::uint32_t(lane.steps)};
    }
    block_.sync();
    for (int place = warp_.index; place < active.size; place += kWarps) {
      const Lane& lane = lane_of(active, place);
      if (lane.head < lane.draft.words) continue;
      for (int i = warp_.member; i < lane.steps; i += kWarp)
        job_.steps[lane.packed + i] = log(lane)[i];
    }
    block_.sync();
    for (int place = block_.thread(); place < active.size; place += Block::kThreads) {
      Lane& lane = lane_of(active, place);
      if (lane.head == lane.draft.words) take_draft(lane);
    }
  }

  const Decode& job_;
  const Network& net_;
  Block& block_;
  const Warp<Block> warp_;
  Decode::Shared& shared_;
};

template <class Block>
FACTSUM_DEVICE void Decode::operator()(Block& block, Shared& shared) const {
  Lockstep<Block>(*this, block, shared).run();
}

}  // namespace factsum::cuda
