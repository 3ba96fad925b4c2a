#include "nn/convolution.hpp"

namespace factsum::nn {

Convolution::Convolution(const Kernels& kernels, const Weights& weights, const std::string& name,
                         std::size_t width) {
  const View taps = weights.matrix(name + ".weight", width, 3 * width);
  Matrix sum, alternating;
  sum.reshape(width, width), alternating.reshape(width, width);
  for (std::size_t out = 0; out < width; ++out) {
    const float* g = taps.data + out * taps.stride;
    for (std::size_t k = 0; k < width; ++k) {
      sum[out][k] = (g[k] + g[width + k] + g[2 * width + k]) / 2;
      alternating[out][k] = (g[k] - g[width + k] + g[2 * width + k]) / 2;
    }
  }
  const auto view = [&](const Matrix& m) { return View{m[0], width, width, width}; };
  filters_ = {Linear(kernels, {taps.slice(0, width)}),
              Linear(kernels, {view(sum)}, {weights.vector(name + ".bias", width)}),
              Linear(kernels, {view(alternating)}),
              Linear(kernels, {taps.slice(2 * width, width)})};
}

void Convolution::operator()(const Matrix& x, Matrix& y, Scratch& scratch) const {
  const std::size_t width = x.columns(), pairs = x.rows() / 2 - 1;
  auto& [inputs, products] = scratch;
  inputs.reshape(4 * pairs, width), products.reshape(4 * pairs, width);
  y.reshape(2 * pairs, width);
  const auto fill = [width](float* __restrict to, auto value) {
    for (std::size_t k = 0; k < width; ++k) to[k] = value(k);
  };
  for (std::size_t p = 0; p < pairs; ++p) {
    const float *a = x[2 * p], *b = a + width, *c = b + width, *d = c + width;
    fill(inputs[p], [=](std::size_t k) { return a[k] - c[k]; });
    fill(inputs[pairs + p], [=](std::size_t k) { return b[k] + c[k]; });
    fill(inputs[2 * pairs + p], [=](std::size_t k) { return c[k] - b[k]; });
    fill(inputs[3 * pairs + p], [=](std::size_t k) { return b[k] - d[k]; });
  }
  for (std::size_t f = 0; f < 4; ++f)
    filters_[f](inputs[f * pairs], width, pairs, products[f * pairs], width);
  for (std::size_t p = 0; p < pairs; ++p) {
    const float *a = products[p], *b = products[pairs + p], *c = products[2 * pairs + p],
                *d = products[3 * pairs + p];
    fill(y[2 * p], [=](std::size_t k) { return a[k] + b[k] + c[k]; });
    fill(y[2 * p + 1], [=](std::size_t k) { return b[k] - c[k] - d[k]; });
  }
}

}  // namespace factsum::nn
