// Text to integer tokens, by the rules of the rouge-score package.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/ragged.hpp"
#include "text/scanner.hpp"
#include "text/word_table.hpp"

namespace factsum {

using Token = std::int32_t;
using Tokens = std::span<const Token>;
using Lines = Ragged<Token>;  // a text: one row for each line that has a token

struct TokenRules {
  bool stem = true;
  Alphabet alphabet = Alphabet::kAscii;
};

// Equal tokens get equal ids, counting from 0. Each distinct word is stemmed once.
class Tokenizer {
 public:
  explicit Tokenizer(TokenRules rules) : rules_(rules), scanner_(rules.alphabet) {}

  void tokenize(std::string_view text, Lines& lines);

  // The id of one word that a Scanner found.
  Token intern(std::string_view word) {
    return words_.get(word, [&] { return add(word); });
  }

  // One more than the largest id so far.
  std::size_t size() const { return next_; }

 private:
  Token add(std::string_view word);
  std::string_view respell(std::string_view text);

  TokenRules rules_;
  Scanner scanner_;
  WordTable words_, stems_;
  Token next_ = 0;
  std::string stem_, respelled_;
};

}  // namespace factsum
