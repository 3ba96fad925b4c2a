// CoverStack for a reference of a news summary's size, whose repeated n-grams fit a byte each.
#pragma once

#include "rouge/coverage.hpp"

namespace factsum {

class ShortCovers {
 public:
  static bool fits(const Coverage& of) {
    return of.reference_length_ < 128 && of.repeated_unigrams_ <= 16 &&
           of.limits_.size() - of.repeated_unigrams_ <= 16 &&
           std::ranges::all_of(of.limits_, [](std::int32_t limit) { return limit <= 8; });
  }

  ShortCovers(const Coverage& coverage, std::size_t deepest);

  bool extend(std::size_t depth, std::int32_t sentence) {
    const Cover &before = covers_[stack_ + depth], &added = covers_[sentence];
    Cover& merged = covers_[stack_ + depth + 1];
    for (int i = 0; i < 3; ++i) merged.singles[i] = before.singles[i] | added.singles[i];
    merged.marks = before.marks | added.marks;
    Bytes bigrams = before.counts[1] + added.counts[1];
    if ((before.last != 0) & (added.first != 0)) {
      if (const auto id = of_.bigram_ids_.find(before.last, added.first)) {
        const auto [index, repeated] = of_.bigram_places_[id];
        if (repeated) {
          const std::size_t lane = index - of_.repeated_unigrams_;
          bigrams += (first_bytes(lane + 1) ^ first_bytes(lane)) & 1;
        } else {
          merged.singles[1][index / 64] |= Bits{1} << index % 64;
        }
      }
    }
    merged.counts[0] = least(before.counts[0] + added.counts[0], limits_[0]);
    merged.counts[1] = least(bigrams, limits_[1]);
    merged.length = before.length + added.length;
    merged.last = added.length > 0 ? added.last : before.last;
    return true;
  }

  double score(std::size_t size) const {
    const Cover& cover = covers_[stack_ + size];
    const auto count = [&](int i) {
      return count_bits(cover.singles[i][0]) + count_bits(cover.singles[i][1]);
    };
    Wide marked = Wide(cover.marks);  // counted within each byte
    marked -= marked >> 1 & 0x5555555555555555;
    marked = (marked & 0x3333333333333333) + (marked >> 2 & 0x3333333333333333);
    marked = (marked + (marked >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return mean_fmeasure(count(0) + sum(cover.counts[0]), count(1) + sum(cover.counts[1]),
                         count(2) + sum(least(Bytes(marked), cover.counts[0])), cover.length,
                         of_.reference_length_);
  }

 private:
  using Wide = Bits __attribute__((vector_size(16)));

  struct Cover {
    Wide singles[3];  // unigrams, bigrams and aligned tokens that the reference has once
    Bytes counts[2];  // of the repeated unigrams, and bigrams
    Bytes marks;      // for each repeated unigram, which of its places are aligned
    std::int64_t length;
    Token first, last;
  };

  static Bytes least(Bytes a, Bytes b) { return a < b ? a : b; }
  static int sum(Bytes bytes) {
    return (Wide(bytes)[0] + Wide(bytes)[1]) * 0x0101010101010101 >> 56;
  }

  const Coverage& of_;
  std::size_t stack_;
  std::vector<Cover> covers_;  // the sentences', and from `stack_` on the prefixes'
  Bytes limits_[2] = {};
};

}  // namespace factsum
