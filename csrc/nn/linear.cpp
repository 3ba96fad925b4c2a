#include "nn/linear.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace factsum::nn {
namespace {

// Writes `value` as a float16, and returns whether that is exact.
bool to_half(float value, std::uint16_t& half) {
  const std::uint32_t bits = std::bit_cast<std::uint32_t>(value), sign = bits >> 31 << 15;
  const float size = std::fabs(value);
  if (size < 0x1p-14f) {  // subnormal: a whole number of 2^-24
    const auto units = static_cast<std::uint32_t>(size * 0x1p24f);
    half = sign | units;
    return units == size * 0x1p24f;
  }
  half = sign | (((bits & 0x7fffffff) >> 13) - ((127 - 15) << 10));
  return size <= 65504 && (bits & 0x1fff) == 0;
}

}  // namespace

Linear::Linear(const Kernels& kernels, std::initializer_list<View> blocks,
               std::initializer_list<View> biases)
    : kernels_(&kernels), outputs_(blocks.begin()->rows) {
  for (const View& block : blocks) inputs_ += block.columns;
  const std::size_t panel = kernels.panel, padded = (outputs_ + panel - 1) / panel * panel;
  floats_.assign(padded * inputs_, 0);
  bias_.assign(padded, 0);
  for (std::size_t out = 0; out < outputs_; ++out) {
    float* to = &floats_[out / panel * panel * inputs_ + out % panel];
    for (const View& block : blocks) {
      for (std::size_t k = 0; k < block.columns; ++k, to += panel)
        *to = block.data[out * block.stride + k];
    }
    for (const View& bias : biases) bias_[out] += bias.data[out];
  }
  if (!kernels.reads_halves) return;
  halves_.resize(floats_.size());
  for (std::size_t i = 0; i < floats_.size(); ++i) {
    if (!to_half(floats_[i], halves_[i])) {
      halves_ = {};
      return;
    }
  }
}

Linear::Linear(const Kernels& kernels, const Table& weight, View bias)
    : kernels_(&kernels), inputs_(weight.columns), outputs_(weight.rows) {
  const std::size_t panel = kernels.panel, padded = (outputs_ + panel - 1) / panel * panel;
  floats_.resize(padded * inputs_);
  bias_.assign(padded, 0);
  std::copy_n(bias.data, outputs_, bias_.data());
  Matrix rows;
  rows.reshape(panel, spread(inputs_));
  for (std::size_t first = 0; first < outputs_; first += panel) {
    const std::size_t count = std::min(panel, outputs_ - first);
    for (std::size_t r = 0; r < count; ++r) weight.read(first + r, rows[r]);
    pack_panel({rows[0], count, inputs_, rows.columns()}, panel, &floats_[first * inputs_]);
  }
}

void pack_panel(View rows, std::size_t panel, float* to) {
  if (rows.rows < panel) std::fill_n(to, panel * rows.columns, 0.f);
  for (std::size_t k = 0; k < rows.columns; ++k, to += panel) {
#pragma GCC unroll 8
    for (std::size_t r = 0; r < rows.rows; ++r) to[r] = rows.data[r * rows.stride + k];
  }
}

}  // namespace factsum::nn
