// Vector primitives for the kernels, which are compiled once for each instruction set.
//
// Everything here has internal linkage and uses no standard-library template. Otherwise the linker
// could keep an AVX copy of a shared function and run it on a processor without AVX.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace factsum::nn::FACTSUM_ISA {
namespace {

using std::size_t;

// kTileRows by two vectors of sums, and their operands, fill the register file.
#if defined(__AVX512F__)
constexpr size_t kLanes = 16, kTileRows = 12;
#elif defined(__AVX2__)
constexpr size_t kLanes = 8, kTileRows = 6;
#elif defined(__aarch64__)
constexpr size_t kLanes = 4, kTileRows = 8;
#else
constexpr size_t kLanes = 4, kTileRows = 4;
#endif

using Floats = float __attribute__((vector_size(kLanes * 4)));
using Ints = std::int32_t __attribute__((vector_size(kLanes * 4)));
using Words = std::uint32_t __attribute__((vector_size(kLanes * 4)));

inline Floats splat(float value) { return value - Floats{}; }

inline Floats load(const float* from) {
  Floats v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

#if defined(__AVX512F__)
constexpr bool kReadsHalves = true;
inline Floats load(const std::uint16_t* from) {
  return _mm512_maskz_cvtph_ps(0xffff, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
#elif defined(__AVX2__)
constexpr bool kReadsHalves = true;
inline Floats load(const std::uint16_t* from) {
  return _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
}
#else
constexpr bool kReadsHalves = false;
#endif

// The first `count` lanes, or all if there are enough; the others are `fill`.
inline Floats load(const float* from, size_t count, float fill = 0) {
  if (count >= kLanes) [[likely]]
    return load(from);
  float lanes[kLanes];
  for (size_t i = 0; i < kLanes; ++i) lanes[i] = i < count ? from[i] : fill;
  return load(lanes);
}

inline void store(float* to, Floats v, size_t count = kLanes) {
  if (count >= kLanes) [[likely]] {
    __builtin_memcpy(to, &v, sizeof v);
  } else {
    for (size_t i = 0; i < count; ++i) to[i] = v[i];
  }
}

inline float sum(Floats v) {
  float total = 0;
  for (size_t i = 0; i < kLanes; ++i) total += v[i];
  return total;
}

// Against a constant, GCC makes a comparison and a blend of the plain forms.
#if defined(__AVX512F__)
inline Floats max(Floats a, Floats b) { return _mm512_maskz_max_ps(0xffff, a, b); }
inline Floats min(Floats a, Floats b) { return _mm512_maskz_min_ps(0xffff, a, b); }
#elif defined(__AVX2__)
inline Floats max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
#else
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }
#endif

// Combines the lanes in pairs, and leaves the result in all of them.
template <size_t kDistance = kLanes / 2, class Combine>
inline Floats across(Floats v, Combine combine) {
  Floats partners{};
#pragma GCC unroll 16
  for (size_t i = 0; i < kLanes; ++i) partners[i] = v[i ^ kDistance];
  v = combine(v, partners);
  if constexpr (kDistance > 1) return across<kDistance / 2>(v, combine);
  return v;
}

inline Floats sum_across(Floats v) {
  return across(v, [](Floats a, Floats b) { return a + b; });
}

inline Floats max_across(Floats v) {
  return across(v, [](Floats a, Floats b) { return max(a, b); });
}

// e^x = 2^n e^r with |r| <= ln(2)/2, and e^r by its Taylor series: relative error below 3e-7.
inline Floats exp(Floats x) {
  constexpr float kRound =
      12582912;  // adding 1.5 * 2^23 leaves the nearest integer in the low bits
  x = min(max(x, splat(-80)), splat(80));
  const Floats shifted = x * 1.44269504f + kRound, n = shifted - kRound;
  const Floats r = (x - n * 0.693359375f) + n * 2.12194440e-4f;  // ln(2) in two parts
  Floats series = r * (1.f / 720) + 1.f / 120;
  series = ((((series * r + 1.f / 24) * r + 1.f / 6) * r + 0.5f) * r + 1) * r + 1;
  return series * Floats((Ints(shifted) + 127) << 23);
}

inline Floats sigmoid(Floats x) { return 1 / (1 + exp(-x)); }
inline Floats tanh(Floats x) { return 1 - 2 / (1 + exp(x + x)); }

// x Phi(x) = max(x, 0) - |x| erfc(|x| / sqrt(2)) / 2, with erfc to within 1.5e-7 by formula 7.1.26
// of Abramowitz and Stegun.
inline Floats gelu(Floats x) {
  const Floats size = max(-x, x), t = 1 / (1 + size * (0.3275911f * 0.70710678f));
  Floats series = t * 1.061405429f - 1.453152027f;
  series = (((series * t + 1.421413741f) * t - 0.284496736f) * t + 0.254829592f) * t;
  const Floats half = size * -0.5f;
  return max(x, Floats{}) + half * series * exp(half * size);
}

}  // namespace
}  // namespace factsum::nn::FACTSUM_ISA
