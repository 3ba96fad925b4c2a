// One head of self-attention, for kernels.cpp.
//
// Each lane of a vector belongs to a query. So the softmax over the keys needs no step across
// lanes and no mask, and the keys and values are read where they lie.
#pragma once

#include <utility>

#include "nn/kernels.hpp"
#include "nn/simd.hpp"

namespace factsum::nn::FACTSUM_ISA {
namespace {

// The lanes of `a` and `b` in turn, from lane kFrom on.
template <int kFrom, int... kLane>
inline Floats zip(Floats a, Floats b, std::integer_sequence<int, kLane...>) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, (kFrom + kLane / 2 + kLane % 2 * kLanes)...);
#else
  return __builtin_shuffle(a, b, Ints{(kFrom + kLane / 2 + kLane % 2 * int{kLanes})...});
#endif
}

inline void transpose(Floats (&rows)[kLanes]) {
  constexpr std::make_integer_sequence<int, kLanes> kAll;
#pragma GCC unroll 4
  for (size_t stage = 1; stage < kLanes; stage *= 2) {
    Floats mixed[kLanes];
#pragma GCC unroll 8
    for (size_t r = 0; r < kLanes / 2; ++r) {
      mixed[2 * r] = zip<0>(rows[r], rows[r + kLanes / 2], kAll);
      mixed[2 * r + 1] = zip<kLanes / 2>(rows[r], rows[r + kLanes / 2], kAll);
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < kLanes; ++r) rows[r] = mixed[r];
  }
}

// 2^x for x <= 0, by a minimax polynomial: relative error below 2e-7.
inline Floats exp2(Floats x) {
  x = max(splat(-60), x);
  const Floats shifted = x + 0x1.8p23f, r = x - (shifted - 0x1.8p23f);
  Floats series = (r * 0.00132647365f + 0.00967151588f) * r + 0.0555073375f;
  series = ((series * r + 0.24022242f) * r + 0.693146978f) * r + 1;
  return Floats(Words(series) + (Words(shifted) << 23));
}

// The queries from `first` on, as many as kVectors vectors have lanes. Past the last token, a tile
// repeats that token.
template <size_t kVectors>
void attend_block(const Head& head, size_t first, float* scratch, float* y, size_t y_stride) {
  constexpr size_t kQueries = kVectors * kLanes, kKeys = kVectors == 2 ? 6 : 8,
                   kRows = kLanes == 16 ? 8 : 4;
  const auto [queries, keys, values, stride, tokens, size] = head;
  const auto row = [&head](const float* rows, size_t token) {
    return rows + (token < head.tokens ? token : head.tokens - 1) * head.stride;
  };
  float* turned = scratch;                               // [dimension][query]
  float* scores = scratch + (size + kLanes) * kQueries;  // [key][query]

  const float scale = 1.44269504f / __builtin_sqrtf(size);
  for (size_t q = 0; q < kQueries; q += kLanes) {
    for (size_t d = 0; d < size; d += kLanes) {
      Floats square[kLanes];
#pragma GCC unroll 16
      for (size_t i = 0; i < kLanes; ++i) square[i] = load(row(queries, first + q + i) + d);
      transpose(square);
#pragma GCC unroll 16
      for (size_t i = 0; i < kLanes; ++i) store(turned + (d + i) * kQueries + q, square[i] * scale);
    }
  }

  Floats top[kVectors], total[kVectors] = {};
  for (Floats& lanes : top) lanes = splat(-__builtin_inff());
  for (size_t j = 0; j < tokens; j += kKeys) {
    Floats sums[kKeys][kVectors] = {};
    for (size_t d = 0; d < size; ++d) {
#pragma GCC unroll 8
      for (size_t i = 0; i < kKeys; ++i) {
#pragma GCC unroll 2
        for (size_t v = 0; v < kVectors; ++v)
          sums[i][v] += row(keys, j + i)[d] * load(turned + d * kQueries + v * kLanes);
      }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < kKeys; ++i) {
#pragma GCC unroll 2
      for (size_t v = 0; v < kVectors; ++v) {
        top[v] = max(top[v], sums[i][v]);
        store(scores + (j + i) * kQueries + v * kLanes, sums[i][v]);
      }
    }
  }

  for (float* at = scores; at < scores + tokens * kQueries; at += kQueries) {
#pragma GCC unroll 2
    for (size_t v = 0; v < kVectors; ++v) {
      const Floats power = exp2(load(at + v * kLanes) - top[v]);
      total[v] += power;
      store(at + v * kLanes, power);
    }
  }
  float shares[kQueries];
  for (size_t v = 0; v < kVectors; ++v) store(shares + v * kLanes, 1 / total[v]);

  for (size_t q = 0; q < kQueries && first + q < tokens; q += kRows) {
    for (size_t d = 0; d < size; d += 2 * kLanes) {
      Floats sums[kRows][2] = {};
      for (size_t j = 0; j < tokens; ++j) {
#pragma GCC unroll 8
        for (size_t i = 0; i < kRows; ++i) {
#pragma GCC unroll 2
          for (size_t v = 0; v < 2; ++v)
            sums[i][v] += scores[j * kQueries + q + i] * load(values + j * stride + d + v * kLanes);
        }
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < kRows; ++i) {
        if (first + q + i >= tokens) break;
        float* to = y + (first + q + i) * y_stride + d;
        store(to, sums[i][0] * shares[q + i], size - d);
        if (size - d > kLanes) store(to + kLanes, sums[i][1] * shares[q + i], size - d - kLanes);
      }
    }
  }
}

void attend(const Head& head, float* scratch, float* y, size_t y_stride) {
  size_t first = 0;
  for (; first + kLanes < head.tokens; first += 2 * kLanes)
    attend_block<2>(head, first, scratch, y, y_stride);
  if (first < head.tokens) attend_block<1>(head, first, scratch, y, y_stride);
}

}  // namespace
}  // namespace factsum::nn::FACTSUM_ISA
