#include "lcs/lcs.hpp"

#include <stdexcept>
#include <string>

namespace factsum {
namespace {

constexpr std::size_t kMaxTableWords = std::size_t{1} << 28;  // 2 GiB

void reserve_table(std::vector<Bits>& table, std::size_t rows, std::size_t words) {
  if (table.size() >= rows * words) return;
  if (rows * words > kMaxTableWords) {
    throw std::length_error("sequences too long to align: about " + std::to_string(words * 64) +
                            " by " + std::to_string(rows) +
                            " tokens need over 2 GiB; split them into sentences");
  }
  table.resize(rows * words);
}

}  // namespace

void Lcs::set_pattern(Symbols pattern, std::size_t alphabet) {
  for (std::size_t i = 0; i < pattern_.size(); ++i) matches_[pattern_[i] * words_ + i / 64] = 0;
  pattern_.clear();
  words_ = words_for(pattern.size());
  reserve_table(matches_, alphabet, words_);
  pattern_.assign(pattern.begin(), pattern.end());
  for (std::size_t i = 0; i < pattern.size(); ++i) set_bit(&matches_[pattern[i] * words_], i);
}

inline void Lcs::advance(const Bits* match) {
  Bits carry = 0;
  for (std::size_t w = 0, words = words_; w < words; ++w) {
    const Bits v = column_[w], hit = v & match[w];
    const Bits partial = v + hit, sum = partial + carry;
    carry = (partial < v) | (sum < partial);
    column_[w] = sum | (v - hit);
  }
}

std::size_t Lcs::length(Symbols text) {
  if (pattern_.empty()) return 0;
  column_.assign(words_, ~Bits{0});
  for (const auto symbol : text) advance(&matches_[symbol * words_]);
  std::size_t length = 0;
  for (const Bits v : column_) length += std::popcount(~v);
  return length;
}

void Lcs::fill_stops(Symbols text) {
  reserve_table(stops_, text.size(), words_);
  Bits* stops = stops_.data();
  if (words_ == 1) {
    Bits v = ~Bits{0};
    for (const auto symbol : text) {
      const Bits match = matches_[symbol], hit = v & match;
      v = (v + hit) | (v - hit);
      *stops++ = match | ~v;
    }
    return;
  }
  column_.assign(words_, ~Bits{0});
  for (const auto symbol : text) {
    const Bits* match = &matches_[symbol * words_];
    advance(match);
    for (std::size_t w = 0, words = words_; w < words; ++w) *stops++ = match[w] | ~column_[w];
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
