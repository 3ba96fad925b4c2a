// Oracle actions, bit-parallel; see lcs/align.cpp. A thread aligns a pair. The table of a large
// pair is filled before that by a whole block, in several launches, so that none runs for long.
#pragma once

#include "cuda/kernels/block.hpp"
#include "lcs/columns.hpp"
#include "lcs/script.hpp"

namespace factsum::cuda {

// Columns whose carries pass from one word's thread to the next at once, as the bits of a word.
constexpr std::size_t kTileColumns = 32;

// A pair's table: a row of matches for each id, then the columns, then a word for each tile.
struct AlignTable {
  static constexpr std::size_t kMostForThread = 1 << 14;  // words

  static constexpr std::size_t tiles(std::size_t m) {
    return (m + kTileColumns - 1) / kTileColumns;
  }
  static constexpr std::size_t size(const Difference& pair, std::size_t alphabet) {
    return pair.n > 0 && pair.m > 0 ? (alphabet + pair.m) * words_for(pair.n) + tiles(pair.m) : 0;
  }

  // The walk goes backwards, so both sequences are read reversed.
  FACTSUM_DEVICE std::int32_t pattern(std::size_t i) const { return draft[n - 1 - i]; }
  FACTSUM_DEVICE std::int32_t text(std::size_t j) const { return revision[m - 1 - j]; }

  // Fills one word of every row of matches.
  FACTSUM_DEVICE void set_matches(std::size_t word) const {
    for (std::size_t at = word; at < std::size_t(columns - matches); at += words) matches[at] = 0;
    for (std::size_t i = 64 * word; i < n && i < 64 * word + 64; ++i)
      set_bit(matches + pattern(i) * words, i);
  }

  // Fills one word of a tile's columns, once the tile to its left and the word below are filled.
  FACTSUM_DEVICE void fill(std::size_t word, std::size_t tile) const {
    const std::size_t first = tile * kTileColumns;
    const Bits carried = word > 0 ? carries[tile] : 0;
    Bits column = tile > 0 ? columns[(first - 1) * words + word] : ~Bits{0}, passed = 0;
    for (std::size_t k = 0; k < kTileColumns && first + k < m; ++k) {
      bool carry = carried >> k & 1;
      column = advance(column, matches[text(first + k) * words + word], carry);
      columns[(first + k) * words + word] = column;
      passed |= Bits(carry) << k;
    }
    carries[tile] = passed;
  }

  const std::int32_t *draft, *revision;
  std::size_t n, m, words;
  Bits *matches, *columns, *carries;
};

// Block b fills a stripe of tables[b]: a word for each thread. Each thread is a tile behind the one
// before it. The stripes of a table are launched in order.
struct AlignStripe {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  const AlignTable* tables;
  std::size_t first_word;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const AlignTable table = tables[block.index()];
    if (first_word >= table.words) return;
    const std::size_t thread = block.thread(), word = first_word + thread;
    const std::size_t tiles = AlignTable::tiles(table.m), left = table.words - first_word;
    const std::size_t working = left < Block::kThreads ? left : Block::kThreads;
    if (thread < working) table.set_matches(word);
    for (std::size_t step = 0; step + 1 < tiles + working; ++step) {
      if (thread < working && thread <= step && step - thread < tiles)
        table.fill(word, step - thread);
      block.sync();
    }
  }
};

struct Align {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  struct Pair {
    Difference difference;
    AlignTable table;
    bool filled;
    std::uint8_t* script;  // with room for one action a token
  };

  const Pair* pairs;
  std::size_t count;
  std::uint32_t* lengths;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const std::size_t item = item_of(block);
    if (item >= count) return;
    const Pair pair = pairs[item];
    const AlignTable& table = pair.table;
    const std::size_t n = table.n, m = table.m, words = table.words;
    const std::size_t room = pair.difference.prefix + n + m + pair.difference.suffix;
    for (std::size_t at = 0; at < room; ++at) pair.script[at] = kKeep;
    const std::uint8_t* end = write_script(pair.difference, pair.script, [&](auto keep) {
      for (std::size_t word = 0; !pair.filled && word < words; ++word) {
        table.set_matches(word);
        for (std::size_t tile = 0; tile < AlignTable::tiles(m); ++tile) table.fill(word, tile);
      }
      walk_back(
          [&](std::size_t j, std::size_t word) {
            return table.matches[table.text(j) * words + word] | ~table.columns[j * words + word];
          },
          n, m, [&](std::size_t i, std::size_t j) { return table.pattern(i) == table.text(j); },
          [&](std::size_t i, std::size_t j, std::size_t run) {
            keep(n - i - run, m - j - run, run);
          });
    });
    lengths[item] = end - pair.script;
  }
};

}  // namespace factsum::cuda
