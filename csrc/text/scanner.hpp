// Finds the words and lines of UTF-8 text, 64 bytes at a time.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace factsum {

enum class Alphabet {
  kAscii,  // a word is a run of ASCII letters and digits, as in rouge-score
  kAny,    // every non-ASCII byte is a letter too; the caller has removed non-ASCII punctuation
};

class Scanner {
 public:
  // A place in lowered(). It is followed by at least 64 readable bytes.
  struct Word {
    std::size_t start, end;
  };

  explicit Scanner(Alphabet alphabet) : alphabet_(alphabet) {}

  // The words, which like all else here stay valid until the next text.
  std::span<const Word> split(std::string_view text);

  // Calls `visit(word, offset)` for each word. With kAny, the offset is into `text`.
  template <class Visit>
  void scan(std::string_view text, Visit visit) {
    for (const Word word : split(text)) visit(spelling(word), word.start);
  }

  const char* lowered() const { return lowered_.data(); }
  std::string_view spelling(Word word) const {
    return {lowered() + word.start, word.end - word.start};
  }

  // The number of the first word of each line that has one, and then the number of words.
  const std::vector<std::int64_t>& lines() const { return lines_; }

 private:
  // Returns whether the text has a byte that is not ASCII.
  bool find_words(std::string_view text);

  Alphabet alphabet_;
  std::vector<char> lowered_;
  std::vector<Word> words_;  // with room to spare
  std::vector<std::int64_t> lines_;
  std::string respelled_;
};

}  // namespace factsum
