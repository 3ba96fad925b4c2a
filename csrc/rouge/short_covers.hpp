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
    covers_[stack_ + depth + 1] = merged(covers_[stack_ + depth], covers_[sentence]);
    return true;
  }

  double score(std::size_t size) const { return score_of(covers_[stack_ + size]); }

  // The scores of the first `size` members with each sentence from `first` on as the next one.
  void score_each(std::size_t size, std::int32_t first, std::span<double> scores) const {
    const Cover before = covers_[stack_ + size], *added = covers_.data() + first;
    for (double& score : scores) score = score_of(merged(before, *added++));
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

  [[gnu::always_inline]] Cover merged(const Cover& before, const Cover& added) const {
    Cover both{
        .singles = {before.singles[0] | added.singles[0], before.singles[1] | added.singles[1],
                    before.singles[2] | added.singles[2]},
        .counts = {before.counts[0] + added.counts[0], before.counts[1] + added.counts[1]},
        .marks = before.marks | added.marks,
        .length = before.length + added.length,
        .first = 0,
        .last = added.length > 0 ? added.last : before.last};
    if (const auto id = before.last != 0 ? of_.bigram_ids_.find(before.last, added.first) : 0)
        [[unlikely]] {
      const auto [index, repeated] = of_.bigram_places_[id];
      if (repeated) {
        const std::size_t lane = index - of_.repeated_unigrams_;
        both.counts[1] += (first_bytes(lane + 1) ^ first_bytes(lane)) & 1;
      } else {
        both.singles[1] |= Wide{Bits(index < 64), Bits(index >= 64)} << index % 64;
      }
    }
    both.counts[0] = least(both.counts[0], limits_[0]);
    both.counts[1] = least(both.counts[1], limits_[1]);
    return both;
  }

  [[gnu::always_inline]] double score_of(const Cover& cover) const {
    const auto count = [&](int i) {
      return count_bits(cover.singles[i][0]) + count_bits(cover.singles[i][1]);
    };
    Wide marked = Wide(cover.marks);  // counted within each byte
    marked -= marked >> 1 & 0x5555555555555555;
    marked = (marked & 0x3333333333333333) + (marked >> 2 & 0x3333333333333333);
    marked = (marked + (marked >> 4)) & 0x0f0f0f0f0f0f0f0f;
    // Only the sum of unigrams and aligned tokens counts. It is 0 just when the unigrams are.
    const int words =
        count(0) + count(2) + sum(cover.counts[0] + least(Bytes(marked), cover.counts[0]));
    return mean_fmeasure(words, count(1) + sum(cover.counts[1]), 0, cover.length,
                         of_.reference_length_);
  }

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
