#include "nn/bilstm.hpp"

#include <algorithm>
#include <numeric>

namespace factsum::nn {

BiLstm::BiLstm(const Kernels& kernels, const Weights& weights, const std::string& name,
               std::size_t inputs)
    : kernels_(&kernels), hidden_(weights.matrix(name + ".weight_hh_l0").columns) {
  const std::size_t gates = 4 * hidden_;
  const auto has = [&](const char* part, int layer) {
    return weights.has(name + part + std::to_string(layer));
  };
  for (int layer = 0; has(".weight_hh_l", layer) || has(".weight_ih_l", layer); ++layer) {
    for (const char* way : {"", "_reverse"}) {
      const auto key = [&](const char* part) { return name + part + std::to_string(layer) + way; };
      directions_.push_back(
          {Linear(kernels, {weights.matrix(key(".weight_ih_l"), gates, inputs)},
                  {weights.vector(key(".bias_ih_l"), gates),
                   weights.vector(key(".bias_hh_l"), gates)}),
           Linear(kernels, {weights.matrix(key(".weight_hh_l"), gates, hidden_)})});
    }
    inputs = outputs();
  }
}

void BiLstm::round_to_int8(Arena& arena) {
  for (std::size_t d = 0; d < directions_.size(); ++d) {
    if (d >= 2) directions_[d].input.round_to_int8(arena);
    directions_[d].recurrent.round_to_int8(arena);
  }
}

void BiLstm::operator()(const Matrix& x, std::span<const std::int64_t> offsets, Matrix& y,
                        Scratch& scratch, Job& job, std::span<const std::int32_t> sources) const {
  // Longest first, so that the sequences still running at any step are a prefix.
  scratch.order.resize(offsets.size() - 1);
  std::iota(scratch.order.begin(), scratch.order.end(), 0);
  std::ranges::sort(scratch.order, std::greater(),
                    [&](std::size_t i) { return offsets[i + 1] - offsets[i]; });

  for (std::size_t d = 0; d < directions_.size(); d += 2) {
    if (d > 0) std::swap(y, scratch.between);
    const Matrix& input = d > 0 ? scratch.between : x;
    y.reshape(sources.empty() ? input.rows() : sources.size(), outputs());
    run(directions_[d], false, input, sources, offsets, y, scratch, job);
    run(directions_[d + 1], true, input, sources, offsets, y, scratch, job);
    sources = {};
  }
}

void BiLstm::run(const Direction& direction, bool backward, const Matrix& x,
                 std::span<const std::int32_t> sources, std::span<const std::int64_t> offsets,
                 Matrix& y, Scratch& scratch, Job& job) const {
  auto& [between, inputs, gates, hidden, cell, order] = scratch;
  std::size_t running = order.size();
  direction.input(x, inputs);
  hidden.zero(running, hidden_);
  cell.zero(running, hidden_);
  gates.reshape(running, 4 * hidden_);
  for (std::int64_t step = 0;; ++step) {
    while (running > 0 && offsets[order[running - 1]] + step >= offsets[order[running - 1] + 1])
      --running;
    if (running == 0) return;
    if (step % 256 == 0) job.checkpoint();
    direction.recurrent(hidden[0], hidden_, running, gates[0], 4 * hidden_);
    for (std::size_t i = 0; i < running; ++i) {
      const std::size_t row =
          backward ? offsets[order[i] + 1] - 1 - step : offsets[order[i]] + step;
      kernels_->add(gates[i], inputs[sources.empty() ? row : sources[row]], 1, 4 * hidden_);
      kernels_->lstm_cell(gates[i], cell[i], hidden[i], hidden_);
      std::copy_n(hidden[i], hidden_, y[row] + (backward ? hidden_ : 0));
    }
  }
}

}  // namespace factsum::nn
