// Bit-parallel longest common subsequence: Crochemore, Iliopoulos, Pinzon and Reid (2001), in the
// form of Hyyro (2004), "Bit-parallel LCS-length computation revisited".
//
// Let L[i][j] be the LCS length of pattern[:i] and text[:j]. Column j is kept as a bit vector V
// whose bit i is clear where L[i + 1][j] > L[i][j]. With M the positions of the pattern that equal
// text[j], the next column is (V + (V & M)) | (V & ~M).
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace factsum {

using Bits = std::uint64_t;

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

inline void set_bit(Bits* bits, std::size_t at) { bits[at / 64] |= Bits{1} << at % 64; }

class Lcs {
 public:
  using Symbols = std::span<const std::int32_t>;

  // Every symbol, in this pattern and in the texts matched against it, must be below `alphabet`.
  void set_pattern(Symbols pattern, std::size_t alphabet);

  std::size_t length(Symbols text);

  // Calls `visit(i, j)` for each aligned pair pattern[i] == text[j], from the last to the first.
  // Ties: going backwards, equal symbols are always aligned; otherwise the pattern's symbol is
  // passed over unless that shortens the subsequence. rouge-score breaks ties the same way.
  template <class Visit>
  void trace(Symbols text, Visit visit) {
    if (pattern_.empty()) return;
    fill_stops(text);
    const std::int32_t* const pattern = pattern_.data();
    const Bits* const table = stops_.data();
    const std::size_t words = words_;
    for (std::size_t rows = pattern_.size(), j = text.size(); j-- > 0 && rows > 0;) {
      if (pattern[rows - 1] != text[j]) {  // runs of matches need no look at the table
        const Bits* stops = table + j * words;
        std::size_t word = (rows - 1) / 64;
        Bits found = stops[word] & (~Bits{0} >> (63 - (rows - 1) % 64));
        while (found == 0) {
          if (word == 0) return;
          found = stops[--word];
        }
        rows = word * 64 + std::bit_width(found);
        if (pattern[rows - 1] != text[j]) continue;
      }
      visit(--rows, j);
    }
  }

  // Sets bit `offset + i` of `marks` for each pattern position i that trace() visits.
  void mark(Symbols text, Bits* marks, std::size_t offset);

 private:
  // For each column, the rows at which a backward walk leaves it: matches and steps in L.
  void fill_stops(Symbols text);

  std::vector<std::int32_t> pattern_;
  std::size_t words_ = 0;
  std::vector<Bits> matches_;  // M, by symbol; zero outside the pattern's symbols
  std::vector<Bits> column_, stops_;
};

}  // namespace factsum
