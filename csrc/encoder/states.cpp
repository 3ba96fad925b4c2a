#include "encoder/states.hpp"

#include <stdexcept>

namespace factsum::encoder {
namespace {

using std::size_t;
using std::to_string;

// A group of sequences passes through a layer together, so its weights come from memory only once.
constexpr size_t kGroupTokens = 144;
// The steps that treat each token alone take a block at a time, which stays in cache between them.
constexpr size_t kBlockTokens = 192;

void check(const Model& model, const Batch& batch) {
  if (batch.ids.size() != batch.types.size()) {
    throw std::invalid_argument("there are " + to_string(batch.ids.size()) +
                                " sequences of ids, but " + to_string(batch.types.size()) +
                                " of types");
  }
  for (size_t s = 0; s < batch.ids.size(); ++s) {
    const auto refuse = [&](const std::string& fault) {
      throw std::invalid_argument("sequence " + to_string(s) + " has " + fault);
    };
    const auto check_range = [&](const char* what, auto values, size_t count) {
      for (const std::int32_t value : values) {
        if (value < 0 || size_t(value) >= count)
          refuse(what + to_string(value) + ", but the model's are 0 to " + to_string(count - 1));
      }
    };
    const size_t length = batch.ids[s].size();
    if (length == 0) refuse("no tokens");
    if (length > model.longest())
      refuse(to_string(length) + " tokens, and the limit is " + to_string(model.longest()));
    if (batch.types[s].size() != length)
      refuse(to_string(length) + " ids, but " + to_string(batch.types[s].size()) + " types");
    check_range("the id ", batch.ids[s], model.words.rows);
    check_range("the type ", batch.types[s], model.types.rows());
  }
}

// The first sequence of each group, and then the number of sequences. The groups are of about one
// size, and about as many for each thread.
std::vector<size_t> group_starts(const Ragged<std::int32_t>& ids, size_t threads) {
  const size_t tokens = ids.values.size();
  const size_t groups = (tokens / (threads * kGroupTokens) + 1) * threads;
  const auto group_of = [&](size_t s) {
    return (ids.offsets[s] + ids.offsets[s + 1]) / 2 * groups / tokens;
  };
  std::vector<size_t> starts;
  for (size_t s = 0; s < ids.size(); ++s) {
    if (s == 0 || group_of(s) != group_of(s - 1)) starts.push_back(s);
  }
  starts.push_back(ids.size());
  return starts;
}

// One thread's scratch space. A token's state is kept in its row of the result all along.
class Worker {
 public:
  Worker(const Model& model, const Batch& batch, nn::Matrix& states, Job& job)
      : model_(model), batch_(batch), states_(states), job_(job), width_(model.config.width) {}

  void encode(size_t first, size_t last) {
    const auto& offsets = batch_.ids.offsets;
    const size_t start = offsets[first], tokens = offsets[last] - start;
    projected_.reshape(tokens, nn::spread(3 * width_ + nn::Head::kOverread));
    for (size_t row = 0; row < tokens; ++row)
      std::fill_n(projected_[row] + 3 * width_, nn::Head::kOverread, 0.f);
    attended_.reshape(tokens, nn::spread(width_));
    for (size_t s = first; s < last; ++s) embed(s);
    for (const Layer& layer : model_.layers) {
      in_blocks(tokens, [&](size_t row, size_t count) {
        layer.project(states_[start + row], width_, count, projected_[row], projected_.columns());
      });
      for (size_t s = first; s < last; ++s) attend(offsets[s] - start, batch_.ids[s].size());
      in_blocks(tokens, [&](size_t row, size_t count) {
        finish(layer, attended_[row], count, states_[start + row]);
      });
    }
  }

 private:
  template <class Step>
  void in_blocks(size_t tokens, Step step) {
    const size_t blocks = (tokens + kBlockTokens - 1) / kBlockTokens;
    for (size_t b = 0; b < blocks; ++b) {
      job_.checkpoint();
      const size_t row = tokens * b / blocks;
      step(row, tokens * (b + 1) / blocks - row);
    }
  }

  void add_and_norm(const Norm& norm, float* state, const float* change) const {
    model_.kernels.add_and_norm(state, change, norm.gain[0], norm.bias[0], model_.config.epsilon,
                                width_);
  }

  void embed(size_t sequence) {
    const auto& offsets = batch_.ids.offsets;
    size_t next = model_.config.first_position();
    for (auto token = offsets[sequence]; token < offsets[sequence + 1]; ++token) {
      const size_t id = batch_.ids.values[token];
      const size_t position = id == model_.config.padding ? id : next++;
      model_.words.read(id, states_[token]);
      model_.kernels.add(states_[token], model_.types[batch_.types.values[token]], 1, width_);
      add_and_norm(model_.after_embedding, states_[token], model_.positions[position]);
    }
  }

  void attend(size_t row, size_t tokens) {
    job_.checkpoint();
    const size_t size = width_ / model_.config.heads;
    scratch_.reshape(1, nn::Head::scratch(tokens, size));
    for (size_t column = 0; column < width_; column += size) {
      const float* at = projected_[row] + column;
      model_.kernels.attend({at, at + width_, at + 2 * width_, projected_.columns(), tokens, size},
                            scratch_[0], attended_[row] + column, attended_.columns());
    }
  }

  // All of a layer that follows its attention.
  void finish(const Layer& layer, const float* attended, size_t rows, float* x) {
    change_.reshape(rows, nn::spread(width_));
    inner_.reshape(rows, nn::spread(model_.config.inner));
    const auto update = [&](const Norm& norm) {
      for (size_t r = 0; r < rows; ++r) add_and_norm(norm, x + r * width_, change_[r]);
    };
    layer.mix(attended, attended_.columns(), rows, change_[0], change_.columns());
    update(layer.after_attention);
    layer.expand(x, width_, rows, inner_[0], inner_.columns(), nn::Activation::kGelu);
    layer.contract(inner_[0], inner_.columns(), rows, change_[0], change_.columns());
    update(layer.after_feed_forward);
  }

  const Model& model_;
  const Batch& batch_;
  nn::Matrix& states_;
  Job& job_;
  size_t width_;
  nn::Matrix projected_, attended_, change_, inner_, scratch_;
};

}  // namespace

nn::Matrix states(const Model& model, const Batch& batch, Job& job) {
  check(model, batch);
  nn::Matrix result;
  result.reshape(batch.ids.values.size(), model.config.width);
  const std::vector<size_t> starts = group_starts(batch.ids, job.threads());
  parallel_for(job, starts.size() - 1, 1, [&] {
    return [&starts, worker = Worker(model, batch, result, job)](size_t group) mutable {
      worker.encode(starts[group], starts[group + 1]);
    };
  });
  return result;
}

}  // namespace factsum::encoder
