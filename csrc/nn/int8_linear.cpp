#include "nn/int8_linear.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace factsum::nn {
namespace {

constexpr std::size_t kBlockRows = 192;  // rows of x that stay in cache while the panels pass

// Clears the flag of each two words of a row that Int8Kernels::pairs_words does not allow.
void mark_unpairable(std::span<const std::uint8_t> row, std::size_t lanes, std::uint8_t* pairable) {
  for (std::size_t half = 0; half < row.size(); half += 2 * lanes) {
    std::uint8_t* const flags = pairable + half / (4 * lanes) * (lanes / 2);
    for (std::size_t j = 0; j < lanes; j += 2) {
      int sum = 0, size = 0;
      for (const std::size_t at : {j, j + 1, lanes + j, lanes + j + 1})
        sum += std::int8_t(row[half + at]), size += std::abs(std::int8_t(row[half + at]));
      flags[j / 2] &= size + std::abs(sum) <= 2 * Int8Kernels::kMostPaired;
    }
  }
}

}  // namespace

Int8Linear::Int8Linear(const Int8Kernels& kernels, std::span<const Table> parts, const float* bias,
                       Outliers outliers, Arena& arena)
    : kernels_(&kernels), outliers_(outliers), inputs_(parts[0].columns) {
  const std::size_t lanes = kernels.lanes, panel = kernels.panel;
  depth_ = (inputs_ + 4 * lanes - 1) / (4 * lanes) * lanes;
  for (const Table& part : parts) outputs_ += part.rows;
  const std::size_t padded = (outputs_ + panel - 1) / panel * panel;
  words_ = std::static_pointer_cast<Word>(arena.take(padded * depth_ * sizeof(Word)));
  std::fill_n(words_.get(), padded * depth_, 0);
  for (auto* values : {&scale_, &sum_, &bias_}) values->assign(padded, 0);
  std::copy_n(bias, outputs_, bias_.data());
  if (kernels.pairs_words) pairable_.assign(padded / panel * depth_ / 2, true);

  std::vector<std::uint8_t> row(4 * depth_);
  for (std::size_t out = 0; const Table& part : parts) {
    for (std::size_t r = 0; r < part.rows; ++r, ++out) {
      const std::int8_t* bytes = part.bytes + r * inputs_;
      scale_[out] = part.scales[r];
      sum_[out] = std::accumulate(bytes, bytes + inputs_, 0);
      std::copy_n(bytes, inputs_, row.data());
      if (kernels.pairs_words) mark_unpairable(row, lanes, &pairable_[out / panel * depth_ / 2]);
      Word* to = words_.get() + out / panel * panel * depth_ + out % panel;
      for (std::size_t run = 0; run < row.size(); run += 4 * lanes) {
        for (const std::uint8_t* at = &row[run]; at < &row[run] + lanes; ++at, to += panel)
          *to = at[0] | at[lanes] << 8 | at[2 * lanes] << 16 | Word{at[3 * lanes]} << 24;
      }
    }
  }
}

void Int8Linear::operator()(const float* x, std::size_t x_stride, std::size_t rows, float* y,
                            std::size_t y_stride, Activation activation) const {
  const PackedInt8 packed{words_.get(), scale_.data(), sum_.data(),     bias_.data(),
                          depth_,       outputs_,      pairable_.data()};
  const std::size_t blocks = (rows + kBlockRows - 1) / kBlockRows, stride = spread(depth_);
  thread_local Buffer<Word> buffer;
  buffer.resize(std::max(buffer.size(), std::min(rows, kBlockRows) * stride));
  Word* words = buffer.data();
  RowScale scales[kBlockRows];
  for (std::size_t b = 0; b < blocks; ++b) {
    const std::size_t first = rows * b / blocks, count = rows * (b + 1) / blocks - first;
    for (std::size_t r = 0; r < count; ++r) {
      kernels_->quantise(x + (first + r) * x_stride, inputs_, outliers_, words + r * stride,
                         scales[r]);
    }
    kernels_->matmul(packed, words, stride, scales, count, activation, y + first * y_stride,
                     y_stride);
  }
}

}  // namespace factsum::nn
