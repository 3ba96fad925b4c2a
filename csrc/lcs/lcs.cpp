#include "lcs/lcs.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace factsum {
namespace {

constexpr std::size_t kMaxTableWords = std::size_t{1} << 28;  // 2 GiB

void reserve_table(std::vector<Bits>& table, std::size_t rows, std::size_t words) {
  if (table.size() >= rows * words) return;
  check_table_size(rows, words);
  table.resize(rows * words);
}

// Fills `stops` for a pattern of kWords words, whose column then stays in registers.
template <std::size_t kWords>
void fill_short(std::size_t words, const Bits* matches, Lcs::Symbols text, Bits* stops) {
  if constexpr (kWords > 1) {
    if (words < kWords) return fill_short<kWords - 1>(words, matches, text, stops);
  }
  std::array<Bits, kWords> column;
  column.fill(~Bits{0});
  for (const auto symbol : text) {
    const Bits* match = matches + symbol * kWords;
    bool carry = false;
#pragma GCC unroll 8
    for (std::size_t w = 0; w < kWords; ++w) {
      column[w] = advance(column[w], match[w], carry);
      *stops++ = match[w] | ~column[w];
    }
  }
}

}  // namespace

void check_table_size(std::size_t rows, std::size_t words) {
  if (rows * words <= kMaxTableWords) return;
  throw std::length_error("sequences too long to align: about " + std::to_string(words * 64) +
                          " by " + std::to_string(rows) +
                          " tokens need over 2 GiB; split them into sentences");
}

void Lcs::set_pattern(Symbols pattern, std::size_t alphabet) {
  const std::size_t old_words = words_, words = words_for(pattern.size());
  Bits* matches = matches_.data();
  for (std::size_t i = 0; const auto symbol : pattern_) matches[symbol * old_words + i++ / 64] = 0;
  pattern_.clear();
  reserve_table(matches_, alphabet, words);
  words_ = words;
  pattern_.assign(pattern.begin(), pattern.end());
  matches = matches_.data();
  for (std::size_t i = 0; const auto symbol : pattern) set_bit(matches + symbol * words, i++);
}

std::size_t Lcs::length(Symbols text) {
  if (pattern_.empty()) return 0;
  column_.assign(words_, ~Bits{0});
  for (const auto symbol : text) {
    const Bits* match = &matches_[symbol * words_];
    bool carry = false;
    for (Bits& v : column_) v = advance(v, *match++, carry);
  }
  std::size_t length = 0;
  for (const Bits v : column_) length += std::popcount(~v);
  return length;
}

void Lcs::fill_stops(Symbols text) {
  reserve_table(stops_, text.size(), words_);
  Bits* stops = stops_.data();
  if (words_ == 1) return fill_short<1>(1, matches_.data(), text, stops);
  if (words_ <= 8) return fill_short<8>(words_, matches_.data(), text, stops);
  column_.assign(words_, ~Bits{0});
  for (const auto symbol : text) {
    const Bits* match = &matches_[symbol * words_];
    bool carry = false;
    for (Bits& v : column_) {
      v = advance(v, *match, carry);
      *stops++ = *match++ | ~v;
    }
  }
}

void Lcs::mark(Symbols text, Bits* marks, std::size_t offset) {
  if (words_ != 1) {
    return trace(text, [&](std::size_t i, std::size_t) { set_bit(marks, offset + i); });
  }
  // trace() for a sentence of one word, without its unpredictable branch.
  fill_stops(text);
  Bits open = ~Bits{0}, aligned = 0;
  for (std::size_t j = text.size(); j-- > 0;) {
    const Bits found = stops_[j] & open;
    if (found == 0) break;
    const Bits top = Bits{1} << (63 - std::countl_zero(found)), hit = top & matches_[text[j]];
    aligned |= hit;
    open = (top | (top - 1)) ^ hit;
  }
  const std::size_t shift = offset % 64;
  marks[offset / 64] |= aligned << shift;
  if (shift + pattern_.size() > 64) marks[offset / 64 + 1] |= aligned >> (64 - shift);
}

}  // namespace factsum
