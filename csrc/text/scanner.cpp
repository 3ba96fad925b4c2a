#include "text/scanner.hpp"

#include <cstring>

namespace factsum {
namespace {

using Bytes = std::uint8_t __attribute__((vector_size(16)));

// One bit for each byte of a comparison's result.
std::uint64_t gather_bits(Bytes flags) {
  std::uint64_t halves[2];
  std::memcpy(halves, &flags, sizeof halves);
  const auto gather = [](std::uint64_t half) {
    return ((half & 0x8040201008040201ull) * 0x0101010101010101ull) >> 56;
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
}

}  // namespace

std::size_t Scanner::classify(std::string_view text) {
  const std::size_t blocks = text.size() / 64 + 1;
  if (letters_.size() < blocks) {
    letters_.resize(blocks);
    lowered_.resize((blocks + 1) * 64);
  }
  char* const lowered = lowered_.data();
  std::memset(lowered + (blocks - 1) * 64, 0, 64);
  text.copy(lowered, text.size());

  const std::uint8_t wide = alphabet_ == Alphabet::kAny ? 0xff : 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    std::uint64_t letters = 0;
    for (int part = 0; part < 64; part += 16) {
      Bytes bytes;
      std::memcpy(&bytes, lowered + block * 64 + part, 16);
      bytes |= Bytes(bytes - 'A' < 26) & 0x20;
      std::memcpy(lowered + block * 64 + part, &bytes, 16);
      const Bytes flags =
          Bytes(bytes - 'a' < 26) | Bytes(bytes - '0' < 10) | (Bytes(bytes > 127) & wide);
      letters |= gather_bits(flags) << part;
    }
    letters_[block] = letters;
  }
  return blocks;
}

}  // namespace factsum
