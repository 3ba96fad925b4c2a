// Finds the words of UTF-8 text, 64 bytes at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

namespace factsum {

enum class Alphabet {
  kAscii,  // a word is a run of ASCII letters and digits, as in rouge-score
  kAny,    // every non-ASCII byte is a letter too; the caller has removed non-ASCII punctuation
};

class Scanner {
 public:
  explicit Scanner(Alphabet alphabet) : alphabet_(alphabet) {}

  // Calls `visit(word, offset)` for each word, lower-cased and padded as WordTable needs.
  template <class Visit>
  void scan(std::string_view text, Visit visit) {
    const std::size_t blocks = classify(text);
    std::uint64_t carry = 0;
    std::size_t start = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
      const std::uint64_t letters = letters_[block], shifted = letters << 1 | carry;
      std::uint64_t starts = letters & ~shifted;
      for (std::uint64_t ends = shifted & ~letters; ends != 0; ends &= ends - 1) {
        if (!carry) {
          start = block * 64 + std::countr_zero(starts);
          starts &= starts - 1;
        }
        carry = 0;
        const std::size_t end = block * 64 + std::countr_zero(ends);
        visit(std::string_view(lowered_.data() + start, end - start), start);
      }
      if (starts != 0) start = block * 64 + std::countr_zero(starts);
      carry = letters >> 63;
    }
  }

 private:
  // Fills both buffers and returns the number of blocks; the last always ends in a non-letter.
  std::size_t classify(std::string_view text);

  Alphabet alphabet_;
  std::vector<char> lowered_;
  std::vector<std::uint64_t> letters_;  // a bit for each byte
};

}  // namespace factsum
