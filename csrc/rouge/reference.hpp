// Tokenises a reference summary, and other texts in its terms, by the rules of rouge-score.
//
// Few words are stemmed. Words with equal stems start alike, so each goes to a bucket by the first
// three letters of its stem, which are nearly always its own. It is stemmed only if the reference's
// first word in that bucket, the *head*, is another one.
#pragma once

#include <array>

#include "runtime/ragged.hpp"
#include "text/bytes.hpp"
#include "text/scanner.hpp"
#include "text/stems.hpp"

namespace factsum {

using Lines = Ragged<Token>;  // a text: one row for each line that has a token

struct TokenRules {
  bool stem = true;
  Alphabet alphabet = Alphabet::kAscii;
};

class Reference {
 public:
  explicit Reference(TokenRules rules = {})
      : stem_(rules.stem), own_(rules.alphabet), other_(rules.alphabet) {}

  // Numbers its tokens densely from 1, so that tables over them stay small.
  void assign(std::string_view text);

  // Tokens that the reference lacks become 0.
  void translate(std::string_view text, Lines& lines);

  const Lines& lines() const { return lines_; }
  Tokens tokens() const { return lines_.values; }
  std::size_t alphabet() const { return alphabet_; }

 private:
  static constexpr int kBucketBits = 12;

  // A word's first 16 letters.
  static Bytes letters_of(const char* lowered, Scanner::Word word) {
    return load_bytes(lowered + word.start) &
           first_bytes(std::min<std::size_t>(word.end - word.start, 16));
  }

  // Whether only stems can tell if a word is the same token as a head.
  static bool unsure(Bytes letters, Bytes head) {
    return !all_zero(letters ^ head) | (top_bits(Bytes(letters == 0)) == 0);
  }

  std::size_t bucket_of(Bytes letters, const Scanner& scanner, Scanner::Word word);
  std::string_view stem(std::string_view word) { return stem_ ? stem_of(word, scratch_) : word; }
  void stem_head(std::size_t head);

  bool stem_;
  Scanner own_, other_;
  std::span<const Scanner::Word> words_;  // the reference's
  Lines lines_;
  Token alphabet_ = 1;
  std::array<std::uint32_t, 1 << kBucketBits> heads_{};  // by bucket: its place from 1, or 0
  std::vector<std::uint16_t> buckets_;                   // by word

  // By a word's place from 1, after a blank.
  std::vector<Bytes> letters_;
  std::vector<Token> tokens_;  // right for the heads
  std::vector<std::uint8_t> stemmed_;

  WordTable stems_;  // the tokens of the words that were stemmed
  std::string scratch_;
};

}  // namespace factsum
