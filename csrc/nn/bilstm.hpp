// A bidirectional torch.nn.LSTM, of any depth, over sequences of different lengths.
#pragma once

#include <cstdint>
#include <span>

#include "nn/linear.hpp"
#include "runtime/job.hpp"

namespace factsum::nn {

class BiLstm {
 public:
  struct Direction {
    Linear input, recurrent;
  };

  struct Scratch {
    Matrix between, inputs, gates, hidden, cell;
    std::vector<std::size_t> order;
  };

  BiLstm() = default;
  BiLstm(const Kernels& kernels, const Weights& weights, const std::string& name,
         std::size_t inputs);

  // Makes every product int8 but that of the first layer's input.
  void round_to_int8(Arena& arena);

  std::size_t outputs() const { return 2 * hidden_; }
  const std::vector<Direction>& directions() const { return directions_; }

  // Sequence i is rows offsets[i] to offsets[i + 1] of y, and of x. If there are `sources`, the
  // input for row r is x[sources[r]] instead, so that one which recurs is multiplied only once.
  void operator()(const Matrix& x, std::span<const std::int64_t> offsets, Matrix& y,
                  Scratch& scratch, Job& job, std::span<const std::int32_t> sources = {}) const;

 private:
  void run(const Direction& direction, bool backward, const Matrix& x,
           std::span<const std::int32_t> sources, std::span<const std::int64_t> offsets, Matrix& y,
           Scratch& scratch, Job& job) const;

  const Kernels* kernels_ = nullptr;
  std::size_t hidden_ = 0;
  std::vector<Direction> directions_;  // forward and backward, for each layer
};

}  // namespace factsum::nn
