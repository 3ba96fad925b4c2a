#include "encoder/attention.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "nn/linear.hpp"

namespace factsum::encoder {
namespace {

constexpr std::size_t kQueries = 48;  // whose scores are held at one time

}  // namespace

nn::Packed Attention::pack_keys(nn::View keys) {
  const std::size_t panel = kernels_.panel, panels = (keys.rows + panel - 1) / panel;
  keys_.reshape(panels, keys.columns * panel);
  for (std::size_t p = 0; p < panels; ++p) {
    const std::size_t first = p * panel, count = std::min(panel, keys.rows - first);
    nn::pack_panel({keys.data + first * keys.stride, count, keys.columns, keys.stride}, panel,
                   keys_[p]);
  }
  // The keys that fill out the last panel get no attention.
  mask_.assign(keys.rows, 0);
  mask_.resize(panels * panel, -std::numeric_limits<float>::infinity());
  return {keys_[0], nullptr, mask_.data(), keys.columns, mask_.size()};
}

nn::Packed Attention::pack_values(nn::View values) {
  const std::size_t panel = kernels_.panel, panels = (values.columns + panel - 1) / panel;
  values_.reshape(panels * values.rows, panel);
  for (std::size_t p = 0; p < panels; ++p) {
    const std::size_t first = p * panel, count = std::min(panel, values.columns - first);
    for (std::size_t r = 0; r < values.rows; ++r) {
      float* to = values_[p * values.rows + r];
      std::fill(std::copy_n(values.data + r * values.stride + first, count, to), to + panel, 0.f);
    }
  }
  zeros_.assign(panels * panel, 0);
  return {values_[0], nullptr, zeros_.data(), values.rows, values.columns};
}

void Attention::operator()(nn::View projected, float* y, std::size_t y_stride) {
  const std::size_t width = projected.columns / 3, size = width / heads_;
  const float scale = 1 / std::sqrt(static_cast<float>(size));
  for (std::size_t column = 0; column < width; column += size) {
    const nn::Packed keys = pack_keys(projected.slice(width + column, size));
    const nn::Packed values = pack_values(projected.slice(2 * width + column, size));
    for (std::size_t first = 0; first < projected.rows; first += kQueries) {
      const std::size_t count = std::min(kQueries, projected.rows - first);
      const float* queries = projected.data + first * projected.stride + column;
      scores_.reshape(count, keys.outputs);
      kernels_.matmul(keys, queries, projected.stride, count, scores_[0], keys.outputs);
      kernels_.softmax_rows(scores_[0], scale, count, keys.outputs);
      kernels_.matmul(values, scores_[0], keys.outputs, count, y + first * y_stride + column,
                      y_stride);
    }
  }
}

}  // namespace factsum::encoder
