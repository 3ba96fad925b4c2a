// Bit-parallel longest common subsequence: Crochemore, Iliopoulos, Pinzon and Reid (2001), in the
// form of Hyyro (2004), "Bit-parallel LCS-length computation revisited".
//
// Let L[i][j] be the LCS length of pattern[:i] and text[:j]. Column j is kept as a bit vector V
// whose bit i is clear where L[i + 1][j] > L[i][j]. With M the positions of the pattern that equal
// text[j], the next column is (V + (V & M)) | (V & ~M). A column's *stops*, M | ~V, are the rows at
// which a backward walk leaves it.
#pragma once

#include "runtime/portable.hpp"

namespace factsum {

// One word of the next column. `carry` runs from the lower words to the higher.
FACTSUM_PORTABLE Bits advance(Bits v, Bits match, bool& carry) {
  const Bits hit = v & match, partial = v + hit, sum = partial + carry;
  carry = (partial < hit) | (sum < partial);
  return sum | (v - hit);
}

// Calls `visit(i, j, run)` for each run of aligned pairs from pattern[i] and text[j] on, from the
// last to the first. `stops(j, word)` is a word of column j's, and `equal(i, j)` compares symbols.
//
// Ties: going backwards, equal symbols are always aligned; otherwise the pattern's symbol is passed
// over unless that shortens the subsequence. rouge-score breaks ties the same way.
template <class Stops, class Equal, class Visit>
FACTSUM_PORTABLE void walk_back(Stops stops, std::size_t rows, std::size_t columns, Equal equal,
                                Visit visit) {
  for (std::size_t j = columns; j > 0 && rows > 0;) {
    if (!equal(rows - 1, j - 1)) {
      std::size_t word = (rows - 1) / 64;
      Bits found = stops(j - 1, word) & (~Bits{0} >> (63 - (rows - 1) % 64));
      while (found == 0) {
        if (word == 0) return;
        found = stops(j - 1, --word);
      }
      rows = word * 64 + bit_width(found);
      if (!equal(rows - 1, j - 1)) {
        --j;
        continue;
      }
    }
    std::size_t run = 1;  // which needs no look at the table
    for (const std::size_t most = rows < j ? rows : j; run < most; ++run) {
      if (!equal(rows - 1 - run, j - 1 - run)) break;
    }
    visit(rows -= run, j -= run, run);
  }
}

}  // namespace factsum
