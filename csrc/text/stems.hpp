// Words to integer tokens, stemmed by the rules of the rouge-score package.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "text/word_table.hpp"

namespace factsum {

using Token = std::int32_t;
using Tokens = std::span<const Token>;

// The stem of a word that a Scanner found, padded like it, and valid until `scratch` changes.
// A word of under four letters, or one that is not ASCII, is its own.
std::string_view stem_of(std::string_view word, std::string& scratch);

// Words with equal stems get equal ids, counting from 0. Each distinct word is stemmed once.
class Stems {
 public:
  // The id of one word that a Scanner found.
  Token intern(std::string_view word) {
    return words_.get(word, [&] { return add(word); });
  }

  // One more than the largest id so far.
  std::size_t size() const { return next_; }

 private:
  Token add(std::string_view word);

  WordTable words_, stems_;
  Token next_ = 0;
  std::string scratch_;
};

}  // namespace factsum
