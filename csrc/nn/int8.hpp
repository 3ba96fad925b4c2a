// Matrix products in 8-bit integers, as a table of functions for each instruction set.
//
// Each row of the input is rounded on a scale of its own and the sums are exact, so a result never
// depends on its batch mates.
#pragma once

#include <cstddef>
#include <cstdint>

namespace factsum::nn {

// What is applied to a product's outputs while they are still in registers.
enum class Activation { kNone, kGelu };

// Whether a row's few largest values are set aside and multiplied as floats. Layer norms make such
// values, which would otherwise leave the rest of the row only a few of the 256 codes.
enum class Outliers { kRounded, kExact };

// A word holds four bytes. In each run of 4 * lanes inputs, word j has the inputs j, j + lanes,
// j + 2 * lanes and j + 3 * lanes, so that four vectors become words without a shuffle.
using Word = std::uint32_t;

// A weight matrix in panels of `Int8Kernels::panel` outputs: [panel][word][output in the panel].
struct PackedInt8 {
  const Word* words;
  const float *scale, *sum, *bias;  // of each output, padded to whole panels; `sum` is of its row
  std::size_t depth, outputs;       // `depth` is the number of words for one output
  const std::uint8_t* pairable;     // [panel][word / 2]; see Int8Kernels::pairs_words
};

// An input is `low + step * code`, plus its entry among the outliers if it has one.
struct RowScale {
  static constexpr std::size_t kMostOutliers = 8;
  struct Outlier {
    std::uint32_t word, byte;
    float value;
  };

  float low, step;
  std::size_t count;
  Outlier outliers[kMostOutliers];
};

struct Int8Kernels {
  std::size_t lanes, panel;
  // Whether it adds the products of two words in 16 bits, where the weights let it. They do if, in
  // each half of the two words, the positive ones add up to at most kMostPaired, and so do the
  // negative ones. The sums are the same either way.
  bool pairs_words;
  static constexpr int kMostPaired = 255;

  // Rounds n values to the words of whole runs.
  void (*quantise)(const float* x, std::size_t n, Outliers outliers, Word* words, RowScale& scale);
  // y[r] = activation(W x[r] + bias)
  void (*matmul)(const PackedInt8& w, const Word* x, std::size_t x_stride, const RowScale* scales,
                 std::size_t rows, Activation activation, float* y, std::size_t y_stride);
  // Does only the product's inner step, in registers, and returns the number of multiply-adds.
  std::size_t (*spin)(std::size_t rounds);
};

}  // namespace factsum::nn
