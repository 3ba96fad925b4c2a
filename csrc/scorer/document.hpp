// The summarizer's view of a document: word pieces, n-gram ids and features for every word.
//
// Nothing here depends on case or on the spaces around punctuation, so raw text and its
// lower-cased, tokenised form look the same. The features are part of the model format.
#pragma once

#include <span>

#include "nn/buffer.hpp"
#include "runtime/ragged.hpp"
#include "scorer/pieces.hpp"
#include "text/pair_table.hpp"
#include "text/scanner.hpp"
#include "text/stems.hpp"

namespace factsum::scorer {

constexpr std::size_t kFeatures = 24;

// Stems and bigrams are numbered from 0 within the document. A word's bigram is the one that it
// starts; the last word of a sentence has -1.
struct Grams {
  std::vector<std::int64_t> offsets{0};  // of each sentence's words
  std::vector<std::int32_t> stems, bigrams;
  std::int32_t stem_count = 0, bigram_count = 0;

  std::size_t sentences() const { return offsets.size() - 1; }
  std::int64_t length(std::size_t sentence) const {
    return offsets[sentence + 1] - offsets[sentence];
  }
};

struct Document {
  Grams grams;
  Ragged<std::int32_t> pieces;  // a row for each word
  nn::Matrix features;          // kFeatures for each word
};

// What training predicts: whether each word, and its bigram, is in the reference.
struct Labels {
  std::vector<std::uint8_t> found;  // two for each word
  std::size_t reference_length = 0;
};

class Reader {
 public:
  explicit Reader(const Pieces& pieces) : pieces_(pieces) {}

  // The text is folded as factsum.text.words.fold() does it.
  void read(std::span<const std::string_view> sentences, Document& out);

  // Labels for the document that was read last.
  Labels label(const Document& document, std::string_view reference);

 private:
  template <class Visit>
  void scan(std::string_view text, Visit visit);
  void count_grams(Document& document);
  void describe(Document& document);

  const Pieces& pieces_;
  Scanner scanner_{Alphabet::kAny};
  Stems stemmer_;
  WordTable words_;  // word to its row in the next two tables
  Ragged<std::int32_t> word_pieces_;
  std::vector<Token> word_stems_;
  std::vector<std::int32_t> local_ids_;  // stemmer's id to the document's, or -1
  std::vector<Token> global_ids_;        // and back
  PairTable bigram_ids_, trigram_ids_;
  std::vector<std::int32_t> trigrams_;
  std::vector<std::uint8_t> word_marks_, sentence_marks_;
  std::string joined_;
};

}  // namespace factsum::scorer
