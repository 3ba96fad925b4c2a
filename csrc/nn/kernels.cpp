// Compiled once for each instruction set, with FACTSUM_ISA naming its namespace.
#include "nn/kernels.hpp"

#include "nn/attention.hpp"
#include "nn/simd.hpp"

namespace factsum::nn::FACTSUM_ISA {
namespace {

constexpr size_t kPanel = 2 * kLanes;
constexpr size_t kBlockRows = 96;  // rows of x that stay in cache while the panels pass

struct Operands {
  const float* x;
  size_t x_stride;
  float* y;
  size_t y_stride;
};

// kRows rows of x times kPanels panels, starting at output `first`, with the sums in registers.
template <size_t kRows, size_t kPanels, class Weight>
inline void tile(const Packed& w, const Weight* weights, size_t first, Operands io) {
  constexpr size_t kVectors = 2 * kPanels;
  const size_t inputs = w.inputs;
  weights += first * inputs;
  Floats sums[kRows][kVectors];
#pragma GCC unroll 16
  for (size_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 8
    for (size_t v = 0; v < kVectors; ++v) sums[r][v] = load(w.bias + first + v * kLanes);
  }
#pragma GCC unroll 2
  for (size_t k = 0; k < inputs; ++k) {
    Floats column[kVectors];
#pragma GCC unroll 8
    for (size_t v = 0; v < kVectors; ++v) {
      column[v] = load(weights + (v / 2 * inputs + k) * kPanel + v % 2 * kLanes);
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < kRows; ++r) {
      const Floats x = splat(io.x[r * io.x_stride + k]);
#pragma GCC unroll 8
      for (size_t v = 0; v < kVectors; ++v) sums[r][v] += x * column[v];
    }
  }
  const size_t left = w.outputs - first;
  float spill[kRows][kVectors * kLanes];
  const bool whole = left >= kVectors * kLanes;
#pragma GCC unroll 16
  for (size_t r = 0; r < kRows; ++r) {
    float* to = whole ? io.y + r * io.y_stride + first : spill[r];
#pragma GCC unroll 8
    for (size_t v = 0; v < kVectors; ++v) store(to + v * kLanes, sums[r][v]);
  }
  if (whole) return;
  for (size_t r = 0; r < kRows; ++r) {
    __builtin_memcpy(io.y + r * io.y_stride + first, spill[r], left * sizeof(float));
  }
}

// One panel for `rows` rows, where rows <= kRows.
template <size_t kRows>
inline void short_tile(size_t rows, const Packed& w, size_t first, Operands io) {
  if (rows == kRows) return tile<kRows, 1>(w, w.floats, first, io);
  if constexpr (kRows > 1) short_tile<kRows - 1>(rows, w, first, io);
}

// A few rows cannot hide the latency of their sums, or of memory, so they take wider tiles.
template <size_t kRows, size_t kPanels, class Weight>
void few_rows(const Packed& w, const Weight* weights, Operands io) {
  size_t first = 0;
  for (; first + kPanels * kPanel <= w.outputs; first += kPanels * kPanel) {
    tile<kRows, kPanels>(w, weights, first, io);
  }
  for (; first < w.outputs; first += kPanel) tile<kRows, 1>(w, weights, first, io);
}

template <class Weight>
void up_to_three_rows(const Packed& w, const Weight* weights, size_t rows, Operands io) {
  if (rows == 1) few_rows<1, 4>(w, weights, io);
  if (rows == 2) few_rows<2, 2>(w, weights, io);
  if (rows == 3) few_rows<3, 1>(w, weights, io);
}

void matmul(const Packed& w, const float* x, size_t x_stride, size_t rows, float* y,
            size_t y_stride) {
  const auto from = [&](size_t row) {
    return Operands{x + row * x_stride, x_stride, y + row * y_stride, y_stride};
  };
  if (rows <= 3) {
#ifdef __AVX2__
    if (w.halves != nullptr) return up_to_three_rows(w, w.halves, rows, from(0));
#endif
    return up_to_three_rows(w, w.floats, rows, from(0));
  }
  for (size_t block = 0; block < rows; block += kBlockRows) {
    const size_t count = rows - block < kBlockRows ? rows - block : kBlockRows;
    // Tiles of nearly equal height: a last tile of one or two rows would run at half speed.
    const size_t tiles = (count + kTileRows - 1) / kTileRows;
    const size_t height = count / tiles, taller = count % tiles;
    for (size_t first = 0; first < w.outputs; first += kPanel) {
      for (size_t t = 0, row = block; t < tiles; row += height + (t < taller), ++t) {
        short_tile<kTileRows>(height + (t < taller), w, first, from(row));
      }
    }
  }
}

// The sum of term(i, count) over the vectors of a row, in two chains that overlap.
template <class Term>
inline float sum_over(size_t n, Term term) {
  Floats even{}, odd{};
  size_t i = 0;
  for (; i + 2 * kLanes <= n; i += 2 * kLanes)
    even += term(i, kLanes), odd += term(i + kLanes, kLanes);
  for (; i < n; i += kLanes) even += term(i, n - i);
  return sum_across(even + odd)[0];
}

void tanh_in_place(float* y, size_t n) {
  for (size_t i = 0; i < n; i += kLanes) store(y + i, tanh(load(y + i, n - i)), n - i);
}

void relu(float* y, size_t n) {
  for (size_t i = 0; i < n; i += kLanes) store(y + i, max(load(y + i, n - i), Floats{}), n - i);
}

void add(float* y, const float* x, float scale, size_t n) {
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) store(y + i, load(y + i) + scale * load(x + i));
  if (i < n) store(y + i, load(y + i, n - i) + scale * load(x + i, n - i), n - i);
}

float dot(const float* a, const float* b, size_t n) {
  return sum_over(n,
                  [=](size_t i, size_t count) { return load(a + i, count) * load(b + i, count); });
}

size_t softmax(float* y, size_t n) {
  Floats tops = splat(y[0]), total{};
  for (size_t i = 0; i < n; i += kLanes) tops = max(tops, load(y + i, n - i, y[0]));
  float top = tops[0];
  for (size_t i = 1; i < kLanes; ++i) top = tops[i] > top ? tops[i] : top;
  size_t best = 0;
  while (best + 1 < n && y[best] != top) ++best;
  for (size_t i = 0; i < n; i += kLanes) {
    const Floats power = exp(load(y + i, n - i, -__builtin_inff()) - top);
    total += power;
    store(y + i, power, n - i);
  }
  const float scale = 1 / sum(total);
  for (size_t i = 0; i < n; i += kLanes) store(y + i, load(y + i, n - i) * scale, n - i);
  return best;
}

void additive_scores(const float* query, const float* keys, const float* v, size_t rows, size_t n,
                     float* scores) {
  for (size_t j = 0; j < rows; ++j, keys += n) {
    scores[j] = sum_over(n, [=](size_t i, size_t count) {
      return load(v + i, count) * tanh(load(query + i, count) + load(keys + i, count));
    });
  }
}

void lstm_cell(const float* gates, float* cell, float* hidden, size_t n) {
  // Two passes keep each chain of dependent operations short enough to overlap with the next.
  for (size_t i = 0; i < n; i += kLanes) {
    const auto gate = [&](size_t which) { return load(gates + which * n + i, n - i); };
    const Floats kept = sigmoid(gate(1)) * load(cell + i, n - i);
    store(cell + i, kept + sigmoid(gate(0)) * tanh(gate(2)), n - i);
  }
  for (size_t i = 0; i < n; i += kLanes) {
    const Floats output = sigmoid(load(gates + 3 * n + i, n - i));
    store(hidden + i, output * tanh(load(cell + i, n - i)), n - i);
  }
}

void gelu_in_place(float* y, size_t n) {
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) store(y + i, gelu(load(y + i)));
  if (i < n) store(y + i, gelu(load(y + i, n - i)), n - i);
}

void add_and_norm(float* y, const float* x, const float* gain, const float* bias, float epsilon,
                  size_t n) {
  const float share = 1.f / n;
  const float mean = share * sum_over(n, [=](size_t i, size_t count) {
                       const Floats value = load(y + i, count) + load(x + i, count);
                       store(y + i, value, count);
                       return value;
                     });
  const float variance = share * sum_over(n, [=](size_t i, size_t count) {
                           const Floats centred = load(y + i, count, mean) - mean;
                           return centred * centred;
                         });
  const float scale = 1 / __builtin_sqrtf(variance + epsilon);
  const auto norm = [=](size_t i, size_t count) {
    const Floats normal = (load(y + i, count) - mean) * scale;
    store(y + i, normal * load(gain + i, count) + load(bias + i, count), count);
  };
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) norm(i, kLanes);
  if (i < n) norm(i, n - i);
}

}  // namespace

extern const Kernels kKernels;
const Kernels kKernels = {kPanel,        kReadsHalves, matmul,  tanh_in_place,   relu,
                          add,           dot,          softmax, additive_scores, lstm_cell,
                          gelu_in_place, add_and_norm, attend,  nullptr};

}  // namespace factsum::nn::FACTSUM_ISA
