#include "lcs/lcs.hpp"

#include <stdexcept>
#include <string>
#include <utility>

namespace factsum {
namespace {

constexpr std::size_t kMaxTableWords = std::size_t{1} << 28;  // 2 GiB
constexpr std::size_t kShortWords = 8;                        // a column that fits in registers

// advance(), for a whole column. The additions stand together, so the carry stays in its flag.
template <std::size_t kWords>
inline bool advance_column(Bits (&column)[kWords], const Bits* match, bool carry) {
#ifdef FACTSUM_X86
  Bits hits[kWords], rest[kWords];
#pragma GCC unroll 8
  for (std::size_t w = 0; w < kWords; ++w) {
    hits[w] = column[w] & match[w], rest[w] = column[w] ^ hits[w];
    asm("" : "+r"(hits[w]), "+r"(rest[w]));  // vectors would pass each word through memory
  }
  unsigned char flag = carry;
#pragma GCC unroll 8
  for (std::size_t w = 0; w < kWords; ++w) {
    unsigned long long sum;
    flag = __builtin_ia32_addcarryx_u64(flag, column[w], hits[w], &sum);
    column[w] = sum;
  }
#pragma GCC unroll 8
  for (std::size_t w = 0; w < kWords; ++w) {
    column[w] |= rest[w];
    asm("" : "+r"(column[w]));
  }
  return flag;
#else
  for (std::size_t w = 0; w < kWords; ++w) column[w] = advance(column[w], match[w], carry);
  return carry;
#endif
}

// Calls `work(column)` with the first column, as an array of `words`.
template <std::size_t kWords = kShortWords, class Work>
void with_short_column(std::size_t words, Work work) {
  if constexpr (kWords > 1) {
    if (words < kWords) return with_short_column<kWords - 1>(words, work);
  }
  Bits column[kWords];
  for (Bits& v : column) v = ~Bits{0};
  work(column);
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
  if (matches_.size() < alphabet * words) {
    check_table_size(alphabet, words);
    matches_.resize(alphabet * words);
  }
  words_ = words;
  pattern_.assign(pattern.begin(), pattern.end());
  matches = matches_.data();
  for (std::size_t i = 0; const auto symbol : pattern) set_bit(matches + symbol * words, i++);
}

// A stripe of rows at a time. Each column's carry is all that the next stripe needs.
std::size_t Lcs::length(Symbols pattern, Symbols text, std::size_t alphabet) {
  std::size_t length = 0;
  carries_.assign(text.size(), 0);
  for (; !pattern.empty(); pattern = pattern.subspan(pattern_.size())) {
    set_pattern(pattern.first(std::min(pattern.size(), 64 * kShortWords)), alphabet);
    with_short_column(words_, [&, matches = matches_.data()](auto& column) {
      for (std::uint8_t* carry = carries_.data(); const auto symbol : text) {
        *carry = advance_column(column, matches + symbol * std::size(column), *carry);
        ++carry;
      }
      for (const Bits v : column) length += std::popcount(~v);
    });
    spend(text.size() * words_);
  }
  return length;
}

void Lcs::fill_columns(Symbols text) {
  const std::size_t words = words_;
  if (room_ < text.size() * words) {
    check_table_size(text.size(), words);
    columns_.reset(), room_ = 0;
    columns_.reset(new Bits[text.size() * words]);
    room_ = text.size() * words;
  }
  Bits* out = columns_.get();
  const Bits* const matches = matches_.data();
  if (words <= kShortWords) {
    spend(text.size() * words);
    return with_short_column(words, [=](auto& column) mutable {
      for (const auto symbol : text) {
        advance_column(column, matches + symbol * std::size(column), false);
#pragma GCC unroll 8
        for (const Bits v : column) *out++ = v;
      }
    });
  }
  const std::vector<Bits> first(words, ~Bits{0});
  for (const Bits* last = first.data(); const auto symbol : text) {
    const Bits* match = matches + symbol * words;
    bool carry = false;
    for (std::size_t w = 0; w < words; ++w) out[w] = advance(last[w], match[w], carry);
    last = std::exchange(out, out + words);
    spend(words);
  }
}

}  // namespace factsum
