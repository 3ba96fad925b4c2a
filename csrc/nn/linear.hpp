// An affine layer, packed once for one instruction set.
#pragma once

#include <initializer_list>
#include <optional>

#include "nn/int8_linear.hpp"
#include "nn/kernels.hpp"
#include "nn/weights.hpp"

namespace factsum::nn {

class Linear {
 public:
  Linear() = default;

  // The weight is `blocks` side by side, and the bias the sum of `biases`.
  Linear(const Kernels& kernels, std::initializer_list<View> blocks,
         std::initializer_list<View> biases = {});

  // For large layers that take many rows at a time. The weight is `parts`, one below another. If
  // they are int8 then so are the products, where the processor has them.
  Linear(const Kernels& kernels, std::span<const Table> parts, const float* bias, Outliers outliers,
         Arena& arena);

  // A torch.nn.Linear with a bias.
  Linear(const Kernels& kernels, const Weights& weights, const std::string& name,
         std::size_t inputs, std::size_t outputs)
      : Linear(kernels, {weights.matrix(name + ".weight", outputs, inputs)},
               {weights.vector(name + ".bias", outputs)}) {}

  // Rounds the weights, so that the products are int8 from now on, where the processor has them.
  // bias() and weight() may then no longer be called.
  void round_to_int8(Arena& arena);

  void operator()(const float* x, std::size_t x_stride, std::size_t rows, float* y,
                  std::size_t y_stride, Activation activation = Activation::kNone) const;

  void operator()(const Matrix& x, Matrix& y) const {
    y.reshape(x.rows(), outputs_);
    (*this)(x[0], x.columns(), x.rows(), y[0], outputs_);
  }

  std::size_t inputs() const { return inputs_; }
  std::size_t outputs() const { return outputs_; }
  float bias(std::size_t output) const { return bias_[output]; }
  float weight(std::size_t output, std::size_t input) const {
    const std::size_t panel = kernels_->panel;
    return floats_[(output / panel * inputs_ + input) * panel + output % panel];
  }

 private:
  const Kernels* kernels_ = nullptr;
  std::size_t inputs_ = 0, outputs_ = 0;
  Buffer<float> floats_, bias_;
  Buffer<std::uint16_t> halves_;
  std::optional<Int8Linear> int8_;  // in place of the three above
};

}  // namespace factsum::nn
