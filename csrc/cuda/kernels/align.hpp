// Oracle actions, bit-parallel, with a thread for each pair; see lcs/align.cpp.
#pragma once

#include "cuda/kernels/block.hpp"
#include "lcs/columns.hpp"
#include "lcs/script.hpp"

namespace factsum::cuda {

struct Align {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  // Where a pair's data starts. The next pair's start is its end.
  struct Pair {
    std::size_t draft, revision, table;
  };

  // A pair's table: a row of matches for each id, one column, and the stops of each column.
  static constexpr std::size_t table_words(const Difference& pair, std::size_t alphabet) {
    return pair.n > 0 && pair.m > 0 ? (alphabet + 1 + pair.m) * words_for(pair.n) : 0;
  }

  const std::int32_t *drafts, *revisions;
  const Pair* pairs;
  std::size_t count;
  Bits* tables;
  std::uint8_t* scripts;  // a pair has room for one action a token
  std::uint32_t* lengths;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const std::size_t item = item_of(block);
    if (item >= count) return;
    const Pair from = pairs[item], to = pairs[item + 1];
    const Difference pair({drafts + from.draft, to.draft - from.draft},
                          {revisions + from.revision, to.revision - from.revision});
    const std::size_t n = pair.n, m = pair.m, words = words_for(n);
    // The walk goes backwards, so both sequences are read reversed.
    const auto pattern = [&](std::size_t i) { return pair.draft[n - 1 - i]; };
    const auto text = [&](std::size_t j) { return pair.revision[m - 1 - j]; };

    std::uint8_t* const script = scripts + from.draft + from.revision;
    const std::uint8_t* end = write_script(pair, script, [&](auto keep) {
      Bits *const matches = tables + from.table, *const stops = tables + to.table - m * words;
      Bits* const column = stops - words;
      for (Bits* word = matches; word < stops; ++word) *word = word < column ? 0 : ~Bits{0};
      for (std::size_t i = 0; i < n; ++i) set_bit(matches + pattern(i) * words, i);
      for (std::size_t j = 0; j < m; ++j) {
        const Bits* match = matches + text(j) * words;
        bool carry = false;
        for (std::size_t w = 0; w < words; ++w) {
          column[w] = advance(column[w], match[w], carry);
          stops[j * words + w] = match[w] | ~column[w];
        }
      }
      walk_back(
          stops, words, n, m, [&](std::size_t i, std::size_t j) { return pattern(i) == text(j); },
          [&](std::size_t i, std::size_t j) { keep(n - 1 - i, m - 1 - j); });
    });
    lengths[item] = end - script;
  }
};

}  // namespace factsum::cuda
