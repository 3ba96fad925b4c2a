// Longest common subsequences of one pattern with many texts, by the method of columns.hpp.
#pragma once

#include <span>
#include <vector>

#include "lcs/columns.hpp"

namespace factsum {

// Throws if a table of `rows` by `words` is past the limit.
void check_table_size(std::size_t rows, std::size_t words);

class Lcs {
 public:
  using Symbols = std::span<const std::int32_t>;

  // Every symbol, in this pattern and in the texts matched against it, must be below `alphabet`.
  void set_pattern(Symbols pattern, std::size_t alphabet);

  std::size_t length(Symbols text);

  // Calls `visit(i, j)` for each aligned pair pattern[i] == text[j], from the last to the first.
  template <class Visit>
  void trace(Symbols text, Visit visit) {
    if (pattern_.empty()) return;
    fill_stops(text);
    const std::int32_t* const pattern = pattern_.data();
    const auto equal = [=](std::size_t i, std::size_t j) { return pattern[i] == text[j]; };
    walk_back(stops_.data(), words_, pattern_.size(), text.size(), equal, visit);
  }

  // Sets bit `offset + i` of `marks` for each pattern position i that trace() visits.
  void mark(Symbols text, Bits* marks, std::size_t offset);

 private:
  void fill_stops(Symbols text);

  std::vector<std::int32_t> pattern_;
  std::size_t words_ = 0;
  std::vector<Bits> matches_;  // M, by symbol; zero outside the pattern's symbols
  std::vector<Bits> column_, stops_;
};

}  // namespace factsum
