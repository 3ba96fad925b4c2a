// Longest common subsequences of one pattern with many texts, by the method of columns.hpp.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lcs/columns.hpp"
#include "runtime/job.hpp"

namespace factsum {

// Throws if a table of `rows` by `words` is past the limit.
void check_table_size(std::size_t rows, std::size_t words);

class Lcs {
 public:
  using Symbols = std::span<const std::int32_t>;

  explicit Lcs(Job& job) : job_(job) {}

  // Every symbol, in this pattern and in the texts matched against it, must be below `alphabet`.
  void set_pattern(Symbols pattern, std::size_t alphabet);

  // Calls `visit(i, j, run)` as walk_back() does.
  template <class Visit>
  void trace(Symbols text, Visit visit) {
    if (pattern_.empty()) return;
    fill_columns(text);
    const std::int32_t* const pattern = pattern_.data();
    const Bits *const matches = matches_.data(), *const columns = columns_.get();
    const auto stops = [=, words = words_](std::size_t j, std::size_t word) {
      return matches[text[j] * words + word] | ~columns[j * words + word];
    };
    const auto equal = [=](std::size_t i, std::size_t j) { return pattern[i] == text[j]; };
    walk_back(stops, pattern_.size(), text.size(), equal, visit);
  }

  // Of any two sequences, in memory that is linear in their lengths. It replaces the pattern.
  std::size_t length(Symbols pattern, Symbols text, std::size_t alphabet);

  // Counts steps of work, and lets the job be cancelled about once a millisecond.
  void spend(std::size_t steps) {
    if ((spent_ += steps) < 1 << 20) return;
    spent_ = 0;
    job_.checkpoint();
  }

 private:
  void fill_columns(Symbols text);

  Job& job_;
  std::size_t spent_ = 0;
  std::vector<std::int32_t> pattern_;
  std::size_t words_ = 0;
  std::vector<Bits> matches_;  // M, by symbol; zero outside the pattern's symbols
  std::unique_ptr<Bits[]> columns_;
  std::size_t room_ = 0;  // in columns_
  std::vector<std::uint8_t> carries_;
};

}  // namespace factsum
