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

Linear::Linear(const Kernels& kernels, std::span<const Table> parts, const float* bias,
               Outliers outliers, Arena& arena)
    : kernels_(&kernels), inputs_(parts[0].columns) {
  for (const Table& part : parts) outputs_ += part.rows;
  const bool bytes = std::ranges::all_of(parts, &Table::bytes);
  if (bytes && kernels.int8 != nullptr && inputs_ <= Int8Linear::kMostInputs) {
    int8_.emplace(*kernels.int8, parts, bias, outliers, arena);
    return;
  }
  const std::size_t panel = kernels.panel, padded = (outputs_ + panel - 1) / panel * panel;
  floats_.assign(padded * inputs_, 0);
  bias_.assign(padded, 0);
  std::copy_n(bias, outputs_, bias_.data());
  std::vector<float> row(inputs_);
  for (std::size_t out = 0; const Table& part : parts) {
    for (std::size_t r = 0; r < part.rows; ++r, ++out) {
      part.read(r, row.data());
      float* to = &floats_[out / panel * panel * inputs_ + out % panel];
      for (std::size_t k = 0; k < inputs_; ++k) to[k * panel] = row[k];
    }
  }
}

void Linear::round_to_int8(Arena& arena) {
  if (kernels_->int8 == nullptr || inputs_ > Int8Linear::kMostInputs) return;
  std::vector<std::int8_t> bytes(outputs_ * inputs_);
  std::vector<float> scales(outputs_);
  for (std::size_t out = 0; out < outputs_; ++out) {
    float largest = 1e-30f;
    for (std::size_t k = 0; k < inputs_; ++k)
      largest = std::max(largest, std::fabs(weight(out, k)));
    scales[out] = largest / 127;
    for (std::size_t k = 0; k < inputs_; ++k)
      bytes[out * inputs_ + k] = std::lrint(weight(out, k) / scales[out]);
  }
  const Table table{nullptr, bytes.data(), scales.data(), outputs_, inputs_};
  int8_.emplace(*kernels_->int8, std::span(&table, 1), bias_.data(), Outliers::kRounded, arena);
  floats_ = Buffer<float>(), bias_ = Buffer<float>(), halves_ = Buffer<std::uint16_t>();
}

void Linear::operator()(const float* x, std::size_t x_stride, std::size_t rows, float* y,
                        std::size_t y_stride, Activation activation) const {
  if (int8_) return (*int8_)(x, x_stride, rows, y, y_stride, activation);
  const Packed packed{floats_.data(), halves_.empty() ? nullptr : halves_.data(), bias_.data(),
                      inputs_, outputs_};
  kernels_->matmul(packed, x, x_stride, rows, y, y_stride);
  if (activation == Activation::kGelu) {
    for (std::size_t r = 0; r < rows; ++r) kernels_->gelu(y + r * y_stride, outputs_);
  }
}

}  // namespace factsum::nn
