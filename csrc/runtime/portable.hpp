// Marks the code that the CPU kernels and the CUDA kernels share.
#pragma once

#include <bit>
#include <cstdint>

#ifdef __CUDACC__
#define FACTSUM_PORTABLE __host__ __device__ __forceinline__
#define FACTSUM_UNROLL _Pragma("unroll")
#define FACTSUM_ROLLED _Pragma("unroll 1")
#else
#define FACTSUM_PORTABLE inline
#define FACTSUM_UNROLL
#define FACTSUM_ROLLED
#endif

namespace factsum {

using Bits = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

FACTSUM_PORTABLE void set_bit(Bits* bits, std::size_t at) { bits[at / 64] |= Bits{1} << at % 64; }

FACTSUM_PORTABLE int count_bits(Bits bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return std::popcount(bits);
#endif
}

// One more than the place of the highest bit that is set.
FACTSUM_PORTABLE int bit_width(Bits bits) {
#ifdef __CUDA_ARCH__
  return 64 - __clzll(bits);
#else
  return std::bit_width(bits);
#endif
}

}  // namespace factsum
