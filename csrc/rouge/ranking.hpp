// Keeps the best of the sets that it is given, and sorts them.
#pragma once

#include <algorithm>
#include <vector>

#include "rouge/subsets.hpp"

namespace factsum {

struct Candidates {
  std::size_t width = 0;              // the largest size
  std::vector<std::int32_t> members;  // `width` for each candidate, padded with -1
  std::vector<double> scores;
};

// Scores lie in [0, 1]. Sets with equal ones stay in the order in which they came.
class Ranking {
 public:
  // Forgets its sets but keeps its memory. About `expected` sets will come.
  void start(std::size_t width, std::size_t top, double expected);

  std::size_t width() const { return width_; }

  void add(Subset members, double score) {
    if (score <= floor_) return;
    make_room(1);
    scores_[held_] = score;
    std::int32_t* const row = &members_[held_++ * width_];
    for (std::size_t k = 0; k < width_; ++k) row[k] = k < members.size() ? members[k] : -1;
  }

  // Adds `prefix`, which lacks one member, with each sentence in [first, last) as that one.
  // `score(scores)` fills in their scores.
  template <class Score>
  void add_each(Subset prefix, std::int32_t first, std::int32_t last, Score score) {
    const std::size_t count = last - first;
    make_room(count);
    score(std::span(scores_.data() + held_, count));
    keep_each(prefix, first, count);
  }

  void add_all(const Candidates& others);

  Candidates sorted();  // the best `top`, best first
  Candidates kept();    // the same sets, in an order that add_all() takes

 private:
  void make_room(std::size_t count) {
    if (held_ >= most_ || held_ + count > scores_.size()) [[unlikely]]
      prune_or_grow(count);
  }
  void prune_or_grow(std::size_t count);
  void keep_each(Subset prefix, std::int32_t first, std::size_t count);
  void sort_order();

  std::size_t width_ = 0, top_ = 0, most_ = 0, held_ = 0;
  double floor_ = -1;  // no set at or below it can be among the best
  std::vector<double> scores_;
  std::vector<std::int32_t> members_;
  std::vector<std::uint64_t> order_, spare_;  // each has a set's place in its low half
};

}  // namespace factsum
