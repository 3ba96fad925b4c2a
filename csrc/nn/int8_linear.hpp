// An affine layer that multiplies in 8-bit integers, packed once for one instruction set.
#pragma once

#include <span>
#include <vector>

#include "nn/arena.hpp"
#include "nn/int8.hpp"
#include "nn/weights.hpp"

namespace factsum::nn {

class Int8Linear {
 public:
  // The most inputs whose products a 32-bit sum is sure to hold.
  static constexpr std::size_t kMostInputs = 1 << 16;

  // The weight is the rows of `parts`, which are all int8, one below another.
  Int8Linear(const Int8Kernels& kernels, std::span<const Table> parts, const float* bias,
             Outliers outliers, Arena& arena);

  void operator()(const float* x, std::size_t x_stride, std::size_t rows, float* y,
                  std::size_t y_stride, Activation activation) const;

 private:
  const Int8Kernels* kernels_;
  Outliers outliers_;
  std::size_t inputs_, depth_, outputs_ = 0;
  std::shared_ptr<Word> words_;
  Buffer<float> scale_, sum_, bias_;
  std::vector<std::uint8_t> pairable_;
};

}  // namespace factsum::nn
