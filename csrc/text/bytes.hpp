// Sixteen bytes at a time, in the vectors that every processor has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace factsum {

using Bytes = std::uint8_t __attribute__((vector_size(16)));

inline Bytes load_bytes(const void* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

// 0xff for each byte from `low` to `high`, and 0 for the others.
inline Bytes within(Bytes bytes, std::uint8_t low, std::uint8_t high) {
  using Signed = std::int8_t __attribute__((vector_size(16)));
  return Bytes(Signed(bytes + std::uint8_t(128 - low)) < std::int8_t(high - low - 127));
}

// Bit i is the top bit of byte i.
inline std::uint64_t top_bits(Bytes bytes) {
#ifdef __SSE2__
  return unsigned(_mm_movemask_epi8(__m128i(bytes)));
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(bytes);
  const auto gather = [](std::uint64_t half) {
    return ((half & 0x8080808080808080ull) * 0x0002040810204081ull) >> 56;
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

inline bool all_zero(Bytes bytes) { return top_bits(Bytes(bytes == 0)) == 0xffff; }

// Starts to bring a sentence's worth of memory into the cache. It need not be valid.
inline void prefetch_start(const void* text, std::size_t bytes = 256) {
  for (std::size_t at = 0; at < bytes; at += 64)
    __builtin_prefetch(reinterpret_cast<const void*>(std::uintptr_t(text) + at));
}

// A mask of the first `count` bytes, which may be from -16 to 32.
inline Bytes first_bytes(std::ptrdiff_t count) {
  alignas(64) static constexpr std::uint64_t kWindow[8] = {~0ull, ~0ull, ~0ull, ~0ull};
  return load_bytes(reinterpret_cast<const char*>(kWindow) + 32 - count);
}

}  // namespace factsum
