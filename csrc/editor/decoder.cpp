#include "editor/decoder.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace factsum::editor {
namespace {

constexpr std::size_t kGroupDrafts = 24;  // encoded together; their matrices stay in cache
constexpr std::size_t kGroupWords = 2048;
constexpr std::size_t kRefillBelow = 49;  // drafts in lockstep, sharing each pass over the weights
constexpr std::size_t kWordsPerThread = 32;

// Hands out the drafts longest first, so that the last to be started soon end.
class Queue {
 public:
  Queue(const Batch& batch, std::size_t workers) {
    std::vector<std::size_t> order(batch.drafts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t d) { return batch.drafts[d].size(); });
    // Each worker has its own share, dealt back and forth so that all get as many words.
    shares_ = std::vector<Share>(workers);
    std::vector<std::size_t> words(workers);
    for (std::size_t i = 0; i < order.size(); ++i) {
      const std::size_t w = i / workers % 2 ? workers - 1 - i % workers : i % workers;
      auto& groups = shares_[w].groups;
      if (groups.empty() || groups.back().size() == kGroupDrafts || words[w] >= kGroupWords) {
        groups.emplace_back();
        words[w] = 0;
      }
      groups.back().push_back(order[i]);
      words[w] += batch.drafts[order[i]].size();
    }
  }

  // A worker takes from the others' shares only when it has nothing left to do.
  std::span<const std::size_t> take(std::size_t worker, bool idle) {
    for (std::size_t i = 0; i < (idle ? shares_.size() : 1); ++i) {
      Share& share = shares_[(worker + i) % shares_.size()];
      if (share.next >= share.groups.size()) continue;
      if (const std::size_t at = share.next++; at < share.groups.size()) return share.groups[at];
    }
    return {};
  }

 private:
  struct Share {
    std::vector<std::vector<std::size_t>> groups;
    std::atomic<std::size_t> next = 0;
  };

  std::vector<Share> shares_;
};

// A draft being decoded. Lane i owns row i of the Lockstep's matrices.
struct Lane {
  std::shared_ptr<const Encoding> encoding;
  std::size_t draft;
  std::size_t head, end;  // rows of the buffer; `end` is the marker's
  std::size_t first_row, rows;
  std::size_t run = 0;
  std::vector<Step>* steps;
};

class Lockstep {
 public:
  Lockstep(const Model& model, const Batch& batch, std::size_t max_run, Job& job)
      : m_(model),
        k_(model.kernels),
        batch_(batch),
        max_run_(max_run),
        job_(job),
        encoder_(model),
        input_at_(model.memory_size),
        stream_at_(model.memory_size + model.buffer_size),
        copy_mass_(model.embedding.rows()) {
    const std::size_t most = std::min(batch.drafts.size(), kRefillBelow + kGroupDrafts);
    state_.reshape(most, stream_at_ + m_.stream_size);
    cell_.reshape(most, m_.stream_size);
  }

  std::size_t size() const { return lanes_.size(); }

  void admit(std::span<const std::size_t> drafts, std::vector<std::vector<Step>>& steps) {
    auto unused =
        std::ranges::find_if(encodings_, [](const auto& e) { return e.use_count() == 1; });
    const auto encoding = unused != encodings_.end()
                              ? *unused
                              : encodings_.emplace_back(std::make_shared<Encoding>());
    encoder_.encode(batch_, drafts, *encoding, job_);
    const auto &words = encoding->words, &rows = encoding->rows;
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      std::copy_n(encoding->start[i], m_.stream_size, state_[size()] + stream_at_);
      std::fill_n(cell_[size()], m_.stream_size, 0.f);
      steps[drafts[i]].reserve(words[i + 1] - words[i] + 16);
      lanes_.push_back({encoding, drafts[i], std::size_t(words[i]), std::size_t(words[i + 1] - 1),
                        std::size_t(rows[i]), std::size_t(rows[i + 1] - rows[i]), 0,
                        &steps[drafts[i]]});
    }
  }

  // Takes every lane through its Drops to its next Keep or Gen, and updates its stream.
  void advance() {
    attend_stream_.reshape(size(), m_.attention_size);
    decide_stream_.reshape(size(), m_.stream_size);
    const float* streams = state_[0] + stream_at_;
    m_.attend_stream(streams, state_.columns(), size(), attend_stream_[0], m_.attention_size);
    m_.decide_stream(streams, state_.columns(), size(), decide_stream_[0], m_.stream_size);

    undecided_.resize(size());
    std::iota(undecided_.begin(), undecided_.end(), 0);
    writers_.clear();
    writer_decisions_.reshape(size(), m_.stream_size);
    while (!undecided_.empty()) decide();
    if (!writers_.empty()) write();
    retire();

    gates_.reshape(size(), 4 * m_.stream_size);
    m_.stream(state_[0], state_.columns(), size(), gates_[0], gates_.columns());
    for (std::size_t i = 0; i < size(); ++i) {
      k_.lstm_cell(gates_[i], cell_[i], state_[i] + stream_at_, m_.stream_size);
    }
  }

 private:
  void attend(std::size_t i, float* context) {
    const Lane& lane = lanes_[i];
    const Encoding& encoding = *lane.encoding;
    query_.assign(attend_stream_[i], attend_stream_[i] + m_.attention_size);
    k_.add(query_.data(), encoding.attend_buffer[lane.head], 1, m_.attention_size);
    weigh_rows(query_.data(), encoding.attend_memory, m_.attention_vector, lane);
    std::fill_n(context, m_.memory_size, 0.f);
    for (std::size_t j = 0; j < lane.rows; ++j) {
      k_.add(context, encoding.memory[lane.first_row + j], row_weights_[j], m_.memory_size);
    }
  }

  void weigh_rows(const float* query, const nn::Matrix& keys, const nn::Matrix& v,
                  const Lane& lane) {
    row_weights_.resize(lane.rows);
    k_.additive_scores(query, keys[lane.first_row], v[0], lane.rows, m_.attention_size,
                       row_weights_.data());
    k_.softmax(row_weights_.data(), lane.rows);
  }

  // One action for each undecided lane. A Drop leaves the stream as it is, so the lane stays.
  void decide() {
    job_.checkpoint();
    contexts_.reshape(undecided_.size(), m_.memory_size);
    for (std::size_t u = 0; u < undecided_.size(); ++u) attend(undecided_[u], contexts_[u]);
    m_.decide_context(contexts_, decisions_);
    std::size_t dropped = 0;
    for (std::size_t u = 0; u < undecided_.size(); ++u) {
      const std::size_t i = undecided_[u];
      Lane& lane = lanes_[i];
      float* z = decisions_[u];
      k_.add(z, decide_stream_[i], 1, m_.stream_size);
      k_.add(z, lane.encoding->decide_buffer[lane.head], 1, m_.stream_size);
      k_.tanh(z, m_.stream_size);
      const auto logit = [&](Action action) {
        return k_.dot(z, m_.action[action], m_.stream_size);
      };
      const Step step = choose_action(logit(kKeep), logit(kDrop), logit(kGen), lane.head < lane.end,
                                      lane.run < max_run_);
      lane.steps->push_back(step);
      lane.run = step.action == kGen ? lane.run + 1 : 0;
      if (step.action != kDrop) std::copy_n(contexts_[u], m_.memory_size, state_[i]);
      if (step.action == kGen) {
        std::copy_n(z, m_.stream_size, writer_decisions_[writers_.size()]);
        writers_.push_back(i);
      } else if (step.action == kKeep) {
        std::copy_n(lane.encoding->buffer[lane.head++], m_.buffer_size, state_[i] + input_at_);
      } else {
        ++lane.head;
        undecided_[dropped++] = i;
      }
    }
    undecided_.resize(dropped);
  }

  // Chooses the word of each Gen, and feeds it to the stream.
  void write() {
    writer_decisions_.reshape(writers_.size(), m_.stream_size);
    m_.word(writer_decisions_, words_);
    m_.copy_decision(writer_decisions_, copy_queries_);
    embedded_.reshape(writers_.size(), m_.embedding_size);
    for (std::size_t w = 0; w < writers_.size(); ++w) {
      Step& step = lanes_[writers_[w]].steps->back();
      choose_word(w, step);
      std::copy_n(m_.embedding[step.word], m_.embedding_size, embedded_[w]);
    }
    m_.feed(embedded_, fed_);
    for (std::size_t w = 0; w < writers_.size(); ++w) {
      std::copy_n(fed_[w], m_.buffer_size, state_[writers_[w]] + input_at_);
    }
  }

  void choose_word(std::size_t w, Step& step) {
    const Lane& lane = lanes_[writers_[w]];
    const float gate = 1 / (1 + std::exp(-k_.dot(writer_decisions_[w], m_.gate[0], m_.stream_size) -
                                         *m_.gate_bias[0]));
    const auto generated = [&](std::size_t id) {
      return id < m_.writable ? gate * words_[w][id] : 0;
    };
    const auto object = [&](std::size_t j) {
      return batch_.rows[batch_.memories[lane.draft] + j].back();
    };
    const auto chance = [&](std::size_t id) { return generated(id) + (1 - gate) * copy_mass_[id]; };

    // The best word is the best generated one or an object, so only those are compared.
    std::int32_t best = k_.softmax(words_[w], m_.writable);
    weigh_rows(copy_queries_[w], lane.encoding->copy_memory, m_.copy_vector, lane);
    for (std::size_t j = 1; j < lane.rows; ++j) copy_mass_[object(j)] += row_weights_[j];
    for (std::size_t j = 1; j < lane.rows; ++j) {
      const std::int32_t id = object(j);
      if (likelier(chance(id), id, chance(best), best)) best = id;
    }
    step.word = best;
    step.probability *= chance(best);
    const bool copied = (1 - gate) * copy_mass_[best] > generated(best);
    for (std::size_t j = 1; j < lane.rows; ++j) {
      copy_mass_[object(j)] = 0;
      if (copied && object(j) == best && (step.row < 0 || row_weights_[j] > row_weights_[step.row]))
        step.row = j;
    }
  }

  // Removes the lanes that kept their end marker.
  void retire() {
    for (std::size_t i = size(); i-- > 0;) {
      if (lanes_[i].head <= lanes_[i].end) continue;
      if (const std::size_t last = size() - 1; i != last) {
        lanes_[i] = std::move(lanes_[last]);
        std::copy_n(state_[last], state_.columns(), state_[i]);
        std::copy_n(cell_[last], m_.stream_size, cell_[i]);
      }
      lanes_.pop_back();
    }
  }

  const Model& m_;
  const nn::Kernels& k_;
  const Batch& batch_;
  std::size_t max_run_;
  Job& job_;
  Encoder encoder_;
  std::vector<std::shared_ptr<Encoding>> encodings_;  // reused once their lanes have ended
  std::vector<Lane> lanes_;
  std::size_t input_at_, stream_at_;
  nn::Matrix state_, cell_;  // a row of state_ is the LSTM's whole input: [context; word; stream]
  nn::Matrix attend_stream_, decide_stream_, contexts_, decisions_, gates_;
  nn::Matrix writer_decisions_, words_, copy_queries_, embedded_, fed_;
  std::vector<std::size_t> undecided_, writers_;
  std::vector<float> query_, row_weights_, copy_mass_;
};

}  // namespace

Ragged<Step> decode(const Model& model, const Batch& batch, std::size_t max_run, Job& job) {
  batch.validate(model.embedding.rows());
  const std::size_t count = batch.drafts.size();
  const std::size_t workers =
      std::min({job.threads(), count, 1 + batch.drafts.values.size() / kWordsPerThread});
  Queue queue(batch, workers);
  std::vector<std::vector<Step>> steps(count);
  std::atomic<std::size_t> started = 0;
  job.run(workers, [&] {
    const std::size_t worker = started++;
    Lockstep lanes(model, batch, max_run, job);
    for (;;) {
      while (lanes.size() < kRefillBelow) {
        const auto group = queue.take(worker, lanes.size() == 0);
        if (group.empty()) break;
        lanes.admit(group, steps);
      }
      if (lanes.size() == 0) return;
      lanes.advance();
    }
  });
  Ragged<Step> all;
  for (const auto& draft : steps) all.push_row(draft);
  return all;
}

}  // namespace factsum::editor
