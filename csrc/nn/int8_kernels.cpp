// Compiled once for each instruction set that multiplies bytes, with FACTSUM_ISA naming it.
#include "nn/int8.hpp"
#include "nn/int8_dot.hpp"

namespace factsum::nn::FACTSUM_ISA {
namespace {

constexpr size_t kPanel = kDotVectors * kLanes, kRun = 4 * kLanes;
constexpr float kOutlierTimes = 8;  // the mean size of a row's values

inline Floats abs(Floats x) { return Floats(Words(x) & 0x7fffffff); }

// Calls `use` with the four vectors of each run. The last run is filled out with zeros.
template <class Use>
inline void each_run(const float* x, size_t n, Use use) {
  float last[kRun];
  for (size_t i = 0; i < n; i += kRun) {
    const float* at = x + i;
    if (n - i < kRun) [[unlikely]] {
      __builtin_memset(last, 0, sizeof last);
      __builtin_memcpy(last, at, (n - i) * sizeof(float));
      at = last;
    }
    use(load(at), load(at + kLanes), load(at + 2 * kLanes), load(at + 3 * kLanes));
  }
}

struct Range {
  Floats least{}, most{};

  void take(Floats a, Floats b, Floats c, Floats d) {
    least = min(least, min(min(a, b), min(c, d)));
    most = max(most, max(max(a, b), max(c, d)));
  }
  float low() const { return -max_across(-least)[0]; }
  float high() const { return max_across(most)[0]; }
};

// Lists the values larger than `limit` and finds the range of the others, unless they are too many.
inline bool set_aside(const float* x, size_t n, float limit, RowScale& scale, Range& range) {
  size_t count = 0;
  Word first = 0;
  range = {};
  each_run(x, n, [&](Floats a, Floats b, Floats c, Floats d) {
    if (lanes_where(max(max(abs(a), abs(b)), max(abs(c), abs(d))) > limit) != 0) {
      const auto remove = [&](Floats& v, Word byte) {
        const Ints large = abs(v) > limit;
        for (unsigned lanes = lanes_where(large); lanes != 0; lanes &= lanes - 1, ++count) {
          const Word lane = __builtin_ctz(lanes);
          if (count < RowScale::kMostOutliers)
            scale.outliers[count] = {first + lane, byte, x[4 * first + byte * kLanes + lane]};
        }
        v = large ? Floats{} : v;
      };
      remove(a, 0), remove(b, 1), remove(c, 2), remove(d, 3);
    }
    range.take(a, b, c, d);
    first += kLanes;
  });
  scale.count = count;
  return count <= RowScale::kMostOutliers;
}

void quantise(const float* x, size_t n, Outliers outliers, Word* words, RowScale& scale) {
  Range range;
  Floats sizes{};
  each_run(x, n, [&](Floats a, Floats b, Floats c, Floats d) {
    range.take(a, b, c, d);
    if (outliers == Outliers::kExact) sizes += (abs(a) + abs(b)) + (abs(c) + abs(d));
  });
  scale.count = 0;
  if (outliers == Outliers::kExact) {
    float limit = sum_across(sizes)[0] * (kOutlierTimes / n) + 1e-30f;
    if (lanes_where(max(-range.least, range.most) > limit) != 0) {
      while (!set_aside(x, n, limit, scale, range)) limit *= 1.5f;
    }
  }

  // Zero has a code of its own, as most of GELU's outputs lie beside it. That takes up one step.
  const float low = range.low(), step = (range.high() - low) * (1.f / (kSteps - 1)) + 1e-30f;
  const float per_step = 1 / step, zero = __builtin_ceilf(-low * per_step);
  scale.step = step;
  scale.low = -(zero + kLowestCode) * step;
  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  const auto code = [&](Floats v) {
    return Words(v * per_step + (zero + kLowestCode + 0x1.8p23f));
  };
  Word* to = words;
  each_run(x, n, [&](Floats a, Floats b, Floats c, Floats d) {
    const auto join = [](Words low, Words high, Word mask) {
      return (low & mask) | (high & ~mask);
    };
    const Words run = join(join(code(a), code(b) << 8, 0xff),
                           join(code(c) << 16, code(d) << 24, 0xffffff), 0xffff);
    __builtin_memcpy(to, &run, sizeof run);
    to += kLanes;
  });
  for (size_t i = 0; i < scale.count; ++i) {
    const Word shift = 8 * scale.outliers[i].byte;
    Word& word = words[scale.outliers[i].word];
    word = (word & ~(0xffu << shift)) | (code(Floats{})[0] & 0xff) << shift;
  }
}

inline Words load_words(const Word* from) {
  Words v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

using Sums = Ints[kDotRows][kDotVectors];

struct Tile {
  const Word *panel, *x;
  size_t depth, x_stride;
  const Word* wanted;  // to be fetched meanwhile, `pace` words further on at each step
  size_t pace;
  const std::uint8_t* pairable;
};

template <size_t kRows>
void multiply(size_t rows, const Tile& tile, Sums& out) {
  if constexpr (kRows > 1) {
    if (rows < kRows) return multiply<kRows - 1>(rows, tile, out);
  }
  const auto [panel, x, depth, x_stride, wanted, pace, pairable] = tile;
  Ints sums[kRows][kDotVectors] = {};
  size_t k = 0;
  do {
    __builtin_prefetch(wanted + k * pace, 0, 2);
    Words columns[1 + kPairsWords][kDotVectors];
#pragma GCC unroll 4
    for (size_t v = 0; v < (1 + kPairsWords) * kDotVectors; ++v)
      columns[v / kDotVectors][v % kDotVectors] = load_words(panel + k * kPanel + v * kLanes);
#ifdef FACTSUM_PAIRS_WORDS
    if (pairable[k / 2]) [[likely]] {
#pragma GCC unroll 8
      for (size_t r = 0; r < kRows; ++r) {
        const Word* words = x + r * x_stride + k;
        dot_pair(sums[r], Words{} + words[0], Words{} + words[1], columns);
      }
      continue;
    }
#endif
#pragma GCC unroll 8
    for (size_t i = 0; i < (1 + kPairsWords) * kRows; ++i) {
      const size_t step = i / kRows, r = i % kRows;
      const Words word = Words{} + x[r * x_stride + k + step];
#pragma GCC unroll 4
      for (size_t v = 0; v < kDotVectors; ++v) dot(sums[r][v], word, columns[step][v]);
    }
  } while ((k += 1 + kPairsWords) < depth);
#pragma GCC unroll 8
  for (size_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (size_t v = 0; v < kDotVectors; ++v) out[r][v] = sums[r][v];
  }
}

// x Phi(x) to within 5.3e-4, far less than the rounding that follows. The polynomial is a minimax
// fit that reaches 0 and 1 at the ends of its range.
inline Floats quick_gelu(Floats x) {
  const Floats c = min(max(x, splat(-3.625f)), splat(3.625f)), u = c * c;
  Floats series = (u * -4.8620696e-07f + 2.67549401e-05f) * u - 0.000615741468f;
  series = ((series * u + 0.00783826676f) * u - 0.0625610763f) * u + 0.396453425f;
  return x * (c * series + 0.5f);
}

// Turns a tile's sums into the outputs from `first` on.
inline void finish(const PackedInt8& w, size_t first, const Sums& sums, const RowScale* scales,
                   size_t rows, Activation activation, float* y, size_t y_stride) {
  const size_t left = w.outputs - first;
  const Word* panel = w.words + first * w.depth;
  Floats scale[kDotVectors], sum[kDotVectors], bias[kDotVectors];
#pragma GCC unroll 4
  for (size_t v = 0; v < kDotVectors; ++v) {
    const size_t at = first + v * kLanes;
    scale[v] = load(w.scale + at), sum[v] = load(w.sum + at), bias[v] = load(w.bias + at);
  }
  for (size_t r = 0; r < rows; ++r, y += y_stride) {
    const RowScale& row = scales[r];
    Floats out[kDotVectors];
#pragma GCC unroll 4
    for (size_t v = 0; v < kDotVectors; ++v)
      out[v] = __builtin_convertvector(sums[r][v], Floats) * row.step + sum[v] * row.low;
    for (size_t i = 0; i < row.count; ++i) {
      const auto [word, byte, value] = row.outliers[i];
#pragma GCC unroll 4
      for (size_t v = 0; v < kDotVectors; ++v) {
        const Words words = load_words(panel + word * kPanel + v * kLanes);
        out[v] += __builtin_convertvector(Ints(words << (24 - 8 * byte)) >> 24, Floats) * value;
      }
    }
    float spill[kPanel];
    float* to = left >= kPanel ? y : spill;
#pragma GCC unroll 4
    for (size_t v = 0; v < kDotVectors; ++v) {
      const Floats value = out[v] * scale[v] + bias[v];
      store(to + v * kLanes, activation == Activation::kGelu ? quick_gelu(value) : value);
    }
    if (left < kPanel) [[unlikely]]
      __builtin_memcpy(y, spill, left * sizeof(float));
  }
}

void matmul(const PackedInt8& w, const Word* x, size_t x_stride, const RowScale* scales,
            size_t rows, Activation activation, float* y, size_t y_stride) {
  // Tiles of nearly equal height: a last tile of one or two rows would run at half speed.
  const size_t tiles = (rows + kDotRows - 1) / kDotRows;
  const size_t height = rows / tiles, taller = rows % tiles;
  const size_t pace = (kPanel + tiles - 1) / tiles;  // each tile fetches a part of the next panel
  for (size_t first = 0; first < w.outputs; first += kPanel) {
    const Word* panel = w.words + first * w.depth;
    const Word* next = first + kPanel < w.outputs ? panel + kPanel * w.depth : panel;
    const std::uint8_t* pairable =
        kPairsWords ? w.pairable + first / kPanel * w.depth / 2 : nullptr;
    for (size_t t = 0, row = 0; t < tiles; ++t) {
      const Word* wanted = next + t * pace * w.depth;
      const size_t count = height + (t < taller);
      Sums sums;
      multiply<kDotRows>(
          count, {panel, x + row * x_stride, w.depth, x_stride, wanted, pace, pairable}, sums);
      finish(w, first, sums, scales + row, count, activation, y + row * y_stride + first, y_stride);
      row += count;
    }
  }
}

size_t spin(size_t rounds) {
  volatile Word unknown = 0x12345678;
  const Words x = Words{} + unknown, w = Words{} + unknown;
  Sums sums;
#pragma GCC unroll 32
  for (size_t i = 0; i < kDotRows * kDotVectors; ++i)
    sums[i / kDotVectors][i % kDotVectors] = Ints(Words{} + unknown);
  for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
    for (auto& row : sums) {
#ifdef FACTSUM_PAIRS_WORDS
      dot_pair(row, x, x, {{w, w}, {w, w}});
#else
#pragma GCC unroll 4
      for (Ints& sum : row) dot(sum, x, w);
#endif
    }
  }
#pragma GCC unroll 32
  for (size_t i = 0; i < kDotRows * kDotVectors; ++i)
    unknown = sums[i / kDotVectors][i % kDotVectors][0];
  return rounds * (1 + kPairsWords) * kDotRows * kDotVectors * kRun;
}

}  // namespace

extern const Int8Kernels kInt8;
const Int8Kernels kInt8 = {kLanes, kPanel, kPairsWords, quantise, matmul, spin};

}  // namespace factsum::nn::FACTSUM_ISA
