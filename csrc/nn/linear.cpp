#include "nn/linear.hpp"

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

}  // namespace factsum::nn
