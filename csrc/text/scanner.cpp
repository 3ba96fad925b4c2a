#include "text/scanner.hpp"

#include <bit>
#include <cstring>

#include "text/bytes.hpp"

namespace factsum {
namespace {

// Python's lower() maps exactly two other characters into ASCII: the Kelvin sign to "k", and the
// dotted capital I to "i" and a combining dot, which ends the word.
constexpr std::string_view kKelvin = "\xe2\x84\xaa", kDottedI = "\xc4\xb0";

std::string_view respell(std::string_view text, std::string& out) {
  out.clear();
  while (!text.empty()) {
    const bool kelvin = text.starts_with(kKelvin), dotted = text.starts_with(kDottedI);
    out += kelvin ? "k" : dotted ? "i " : text.substr(0, 1);
    text.remove_prefix(kelvin ? kKelvin.size() : dotted ? kDottedI.size() : 1);
  }
  return out;
}

// Writes the places of the next `kCount` bits, and clears them. Past the last, it writes junk.
template <int kCount>
void write_places(std::uint64_t& bits, std::size_t base, Scanner::Word* out,
                  std::size_t Scanner::Word::* edge) {
#pragma GCC unroll 16
  for (int i = 0; i < kCount; ++i) {
    out[i].*edge = base + std::countr_zero(bits | 1ull << 63);
    bits &= bits - 1;
  }
}

}  // namespace

std::span<const Scanner::Word> Scanner::split(std::string_view text) {
  if (find_words(text) && alphabet_ == Alphabet::kAscii &&
      (text.find(kKelvin) != text.npos || text.find(kDottedI) != text.npos)) {
    find_words(respell(text, respelled_));
  }
  return {words_.data(), std::size_t(lines_.back())};
}

bool Scanner::find_words(std::string_view text) {
  const std::size_t padded = (text.size() / 64 + 1) * 64;  // so that it ends in a non-letter
  if (lowered_.size() < padded + 64) lowered_.resize(padded + 64);
  char* const lowered = lowered_.data();
  std::memset(lowered + padded - 64, 0, 64);
  text.copy(lowered + padded - 64, 64, padded - 64);
  lines_.assign(1, 0);
  const auto end_line = [&](std::int64_t words) {
    if (words > lines_.back()) lines_.push_back(words);
  };

  const std::uint8_t wide = alphabet_ == Alphabet::kAny ? 0xff : 0;
  Bytes seen = {};
  std::uint64_t carry = 0;
  std::size_t started = 0;
  for (std::size_t base = 0; base < padded; base += 64) {
    const char* const block = (base + 64 < padded ? text.data() : lowered) + base;
    std::uint64_t letters = 0, breaks = 0;
#pragma GCC unroll 4
    for (int part = 0; part < 64; part += 16) {
      Bytes bytes = load_bytes(block + part);
      const Bytes alphabetic = within(bytes | 0x20, 'a', 'z');
      letters |= top_bits(alphabetic | within(bytes, '0', '9') | (bytes & wide)) << part;
      breaks |= top_bits(Bytes(bytes == '\n')) << part;
      seen |= bytes;
      bytes |= alphabetic & 0x20;
      std::memcpy(lowered + base + part, &bytes, 16);
    }
    const std::uint64_t shifted = letters << 1 | carry;
    std::uint64_t starts = letters & ~shifted, ends = shifted & ~letters;
    for (; breaks != 0; breaks &= breaks - 1)
      end_line(started + std::popcount(starts & (breaks ^ (breaks - 1))));

    // Most blocks have at most 14 words, and writing that many costs less than a wrong guess.
    if (words_.size() < started + 64) words_.resize(2 * started + 256);
    Word* word = words_.data() + started;
    started += std::popcount(starts);
    write_places<14>(starts, base, word, &Word::start);
    write_places<14>(ends, base, word - carry, &Word::end);
    for (word += 14; (starts | ends) != 0; word += 3) {
      write_places<3>(starts, base, word, &Word::start);
      write_places<3>(ends, base, word - carry, &Word::end);
    }
    carry = letters >> 63;
  }
  end_line(started);
  return top_bits(seen) != 0;
}

}  // namespace factsum
