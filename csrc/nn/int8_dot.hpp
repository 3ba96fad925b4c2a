// The one step of an int8 product that differs between instruction sets: `dot` adds to each lane of
// a sum the four products of that lane's bytes. Inputs have the codes kLowestCode and the kSteps
// above it. A tile of kDotRows by kDotVectors sums, with its operands, fills the register file.
#pragma once

#include "nn/simd.hpp"

#ifdef __ARM_FEATURE_DOTPROD
#include <arm_neon.h>
#endif

namespace factsum::nn::FACTSUM_ISA {
namespace {

// The x86 forms are assembly because GCC copies or spills the sums around their intrinsics.
#if defined(__AVX512VNNI__)
constexpr int kLowestCode = 0, kSteps = 255;
constexpr size_t kDotRows = 6, kDotVectors = 4;
inline void dot(Ints& sum, Words x, Words w) {
  asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(x), "v"(w));
}
#elif defined(__AVXVNNI__)
constexpr int kLowestCode = 0, kSteps = 255;
constexpr size_t kDotRows = 6, kDotVectors = 2;
inline void dot(Ints& sum, Words x, Words w) {
  asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum) : "x"(x), "x"(w));
}
#elif defined(__AVX512BW__)
// vpmaddubsw saturates a pair of products at 16 bits. With codes up to 128, no pair can pass that.
constexpr int kLowestCode = 0, kSteps = 128;
constexpr size_t kDotRows = 6, kDotVectors = 4;
inline void dot(Ints& sum, Words x, Words w) {
  Words pairs;
  asm("vpmaddubsw %3, %2, %1\n\tvpmaddwd %4, %1, %1\n\tvpaddd %1, %0, %0"
      : "+v"(sum), "=&v"(pairs)
      : "v"(x), "v"(w), "v"(Words{} + 0x10001));
}
#elif defined(__AVX2__)
#define FACTSUM_PAIRS_WORDS
constexpr int kLowestCode = 0, kSteps = 128;  // as for AVX-512BW
constexpr size_t kDotRows = 4, kDotVectors = 2;
constexpr Words kOnes = Words{} + 0x10001;
inline void dot(Ints& sum, Words x, Words w) {
  Words pairs;
  asm("vpmaddubsw %3, %2, %1\n\tvpmaddwd %4, %1, %1\n\tvpaddd %1, %0, %0"
      : "+x"(sum), "=&x"(pairs)
      : "x"(x), "x"(w), "m"(kOnes));
}

// dot() of two words with two vectors of weights each. The multipliers are the bottleneck, and
// widening both words' products at once takes three multiplications where dot() takes four.
inline void dot_pair(Ints (&sums)[2], Words x0, Words x1, const Words (&w)[2][2]) {
  Words a, b;
  asm("vpmaddubsw %[w00], %[x0], %[a]\n\tvpmaddubsw %[w10], %[x1], %[b]\n\t"
      "vpmaddubsw %[w01], %[x0], %[x0]\n\tvpmaddubsw %[w11], %[x1], %[x1]\n\t"
      "vpaddw %[b], %[a], %[a]\n\tvpaddw %[x1], %[x0], %[x0]\n\t"
      "vpmaddwd %[ones], %[a], %[a]\n\tvpmaddwd %[ones], %[x0], %[x0]\n\t"
      "vpaddd %[a], %[s0], %[s0]\n\tvpaddd %[x0], %[s1], %[s1]"
      : [s0] "+x"(sums[0]), [s1] "+x"(sums[1]), [x0] "+&x"(x0), [x1] "+&x"(x1), [a] "=&x"(a),
        [b] "=&x"(b)
      : [w00] "x"(w[0][0]), [w01] "x"(w[0][1]), [w10] "x"(w[1][0]), [w11] "x"(w[1][1]),
        [ones] "m"(kOnes));
}
#elif defined(__ARM_FEATURE_DOTPROD)
constexpr int kLowestCode = -128, kSteps = 255;
constexpr size_t kDotRows = 5, kDotVectors = 4;
inline void dot(Ints& sum, Words x, Words w) {
  sum = Ints(vdotq_s32(int32x4_t(sum), int8x16_t(x), int8x16_t(w)));
}
#endif

#ifdef FACTSUM_PAIRS_WORDS
constexpr bool kPairsWords = true;
#else
constexpr bool kPairsWords = false;
#endif

// A bit for each lane in which a comparison holds.
inline unsigned lanes_where(Ints holds) {
#if defined(__AVX512F__)
  return _mm512_test_epi32_mask(__m512i(holds), __m512i(holds));
#elif defined(__AVX2__)
  return _mm256_movemask_ps(__m256(holds));
#else
  return vaddvq_s32(int32x4_t(holds & Ints{1, 2, 4, 8}));
#endif
}

}  // namespace
}  // namespace factsum::nn::FACTSUM_ISA
