// Multi-head self-attention within one sequence.
#pragma once

#include "nn/kernels.hpp"
#include "nn/weights.hpp"

namespace factsum::encoder {

// It holds scratch space, so each thread needs its own.
class Attention {
 public:
  Attention(const nn::Kernels& kernels, std::size_t heads) : kernels_(kernels), heads_(heads) {}

  // A row of `projected` is a token's query, key and value, side by side.
  void operator()(nn::View projected, float* y, std::size_t y_stride);

 private:
  // One head's keys and values are laid out as weights, so that both its products are `matmul`s.
  nn::Packed pack_keys(nn::View keys);
  nn::Packed pack_values(nn::View values);

  const nn::Kernels& kernels_;
  std::size_t heads_;
  nn::Matrix keys_, values_, scores_;
  nn::Buffer<float> mask_, zeros_;
};

}  // namespace factsum::encoder
