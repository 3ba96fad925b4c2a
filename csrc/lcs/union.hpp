// The tokens of a reference's lines that other lines align, each with each, as in ROUGE-Lsum.
#pragma once

#include "lcs/lcs.hpp"
#include "runtime/ragged.hpp"

namespace factsum {

class LcsUnion {
 public:
  using Lines = Ragged<std::int32_t>;

  explicit LcsUnion(Job& job) : lcs_(job) {}

  // Sets bit i of `marks_of(t)` if Lcs::trace() aligns `patterns.values[i]` for its line and
  // `texts[t]`. No line of `patterns` is empty, and every symbol is below `alphabet`.
  template <class MarksOf>
  void mark(const Lines& patterns, std::size_t alphabet, const Lines& texts, MarksOf marks_of) {
    for (std::size_t line = 0; line < patterns.size();) {
      const std::size_t offset = patterns.offsets[line], shift = offset % 64;
      if (patterns[line].size() > 64) {
        lcs_.set_pattern(patterns[line++], alphabet);
        for (std::size_t t = 0; t < texts.size(); ++t) {
          Bits* const marks = marks_of(t);
          lcs_.trace(texts[t], [&](std::size_t i, std::size_t, std::size_t run) {
            while (run-- > 0) set_bit(marks, offset + i + run);
          });
        }
        continue;
      }
      line = pack(patterns, line, alphabet);
      for (std::size_t t = 0; t < texts.size(); ++t) {
        Bits* const marks = marks_of(t) + offset / 64;
        const Bits aligned = trace(texts[t]);
        marks[0] |= aligned << shift;
        if (shift + packed_.size() > 64) marks[1] |= aligned >> (64 - shift);
      }
      lcs_.spend(4 * texts.values.size());
    }
  }

 private:
  // Each bit vector forwards, and with its 64 bits reversed.
  struct Both {
    Bits forward = 0, backward = 0;
  };

  // Packs as many lines as fit into one word, from `line` on, and returns the next.
  std::size_t pack(const Lines& patterns, std::size_t line, std::size_t alphabet);

  // The aligned positions of all the packed lines at once.
  Bits trace(Lcs::Symbols text);

  Lcs lcs_;
  std::vector<std::int32_t> packed_;
  Both firsts_, lasts_;        // of the lines
  std::vector<Both> matches_;  // by symbol
  std::vector<Both> steps_;    // a column forwards, and its matches backwards
};

}  // namespace factsum
