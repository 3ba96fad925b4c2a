// A convolution of width 3, by Winograd's F(2, 3): four products for two outputs, in place of six
// (Lavin and Gray, 2016, "Fast algorithms for convolutional neural networks").
#pragma once

#include <array>

#include "nn/linear.hpp"

namespace factsum::nn {

class Convolution {
 public:
  struct Scratch {
    Matrix inputs, products;
  };

  Convolution() = default;
  // A torch.nn.Linear from [row before; row; row after] to a row of the same `width`.
  Convolution(const Kernels& kernels, const Weights& weights, const std::string& name,
              std::size_t width);

  // y[r] is the result for x[r], x[r + 1] and x[r + 2]. x must have an even number of rows.
  void operator()(const Matrix& x, Matrix& y, Scratch& scratch) const;

 private:
  std::array<Linear, 4> filters_;
};

}  // namespace factsum::nn
