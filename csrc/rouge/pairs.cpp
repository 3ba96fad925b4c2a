#include "rouge/pairs.hpp"

#include <stdexcept>

#include "lcs/lcs.hpp"
#include "rouge/reference.hpp"
#include "text/pair_table.hpp"

namespace factsum {
namespace {

constexpr std::size_t kBytesPerGrain = 50000;

class PairScorer {
 public:
  PairScorer(TokenRules rules, Job& job) : tokenizer_(rules), job_(job) {}

  void load(CodePoints prediction, CodePoints reference, std::uint8_t* doubts) {
    doubts[1] = read(reference);
    reference_.assign(prediction_);
    doubts[0] = read(prediction);
    reference_.translate(prediction_);
  }

  Score score(int type) {
    return type == kRougeL ? whole_lcs() : type == kRougeLsum ? union_lcs() : ngrams(type);
  }

 private:
  // Tokenises into prediction_, and returns the text's doubts.
  std::uint8_t read(CodePoints points) {
    const std::string_view text = points.utf8(encoded_);
    tokenizer_.tokenize(text, prediction_);
    return (prediction_.size() < 2) * kOneLine | (4 * text.size() > 5 * points.size) * kWide;
  }

  Score ngrams(std::size_t n) {
    Tokens predicted = prediction_.values, expected = reference_.tokens();
    if (predicted.size() < n || expected.size() < n) return {};
    std::size_t alphabet = reference_.alphabet();
    if (n > 1) {
      predicted_grams_.assign(predicted.begin(), predicted.end());
      expected_grams_.assign(expected.begin(), expected.end());
      for (std::size_t last = 1; last < n; ++last) lengthen_grams(last);
      predicted = predicted_grams_, expected = expected_grams_, alphabet = grams_.size() + 1;
    }
    counts_.assign(alphabet, 0);
    for (const Token gram : expected) ++counts_[gram];
    std::int64_t hits = 0;
    for (const Token gram : predicted) hits += counts_[gram]-- > 0;
    return score_of(hits, predicted.size(), expected.size());
  }

  // An n-gram's id is that of the pair (its first n - 1 tokens, its last token).
  void lengthen_grams(std::size_t last) {
    predicted_grams_.pop_back();
    expected_grams_.pop_back();
    grams_.reset(expected_grams_.size());
    for (std::size_t i = 0; i < expected_grams_.size(); ++i) {
      expected_grams_[i] = grams_.add(expected_grams_[i], reference_.tokens()[i + last]);
    }
    for (std::size_t i = 0; i < predicted_grams_.size(); ++i) {
      predicted_grams_[i] = grams_.find(predicted_grams_[i], prediction_.values[i + last]);
    }
  }

  Score whole_lcs() {
    lcs_.set_pattern(reference_.tokens(), reference_.alphabet());
    return score_tokens(lcs_.length(prediction_.values));
  }

  // A reference token is hit if some predicted line aligns it and the prediction has it to spare.
  Score union_lcs() {
    const Lines& lines = reference_.lines();
    aligned_.assign(words_for(lines.values.size()), 0);
    for (std::size_t r = 0; r < lines.size(); ++r) {
      if (r % 64 == 63) job_.checkpoint();
      lcs_.set_pattern(lines[r], reference_.alphabet());
      for (std::size_t p = 0; p < prediction_.size(); ++p) {
        lcs_.mark(prediction_[p], aligned_.data(), lines.offsets[r]);
      }
    }
    counts_.assign(reference_.alphabet(), 0);
    for (const Token token : prediction_.values) ++counts_[token];
    std::int64_t hits = 0;
    for (std::size_t w = 0; w < aligned_.size(); ++w) {
      for (Bits bits = aligned_[w]; bits != 0; bits &= bits - 1) {
        hits += counts_[lines.values[w * 64 + std::countr_zero(bits)]]-- > 0;
      }
    }
    return score_tokens(hits);
  }

  Score score_tokens(std::int64_t hits) const {
    return score_of(hits, prediction_.values.size(), reference_.tokens().size());
  }

  Tokenizer tokenizer_;
  Job& job_;
  Reference reference_;
  std::string encoded_;
  Lines prediction_;
  Lcs lcs_;
  PairTable grams_;
  std::vector<Token> predicted_grams_, expected_grams_;
  std::vector<std::int32_t> counts_;
  std::vector<Bits> aligned_;
};

}  // namespace

PairScores score_pairs(std::span<const CodePoints> predictions,
                       std::span<const CodePoints> references, std::span<const int> types,
                       TokenRules rules, Job& job) {
  const std::size_t count = predictions.size();
  if (references.size() != count)
    throw std::invalid_argument("one reference is needed for each prediction");
  std::size_t bytes = 1;
  for (std::size_t i = 0; i < count; ++i) bytes += predictions[i].size + references[i].size;

  std::vector<Score> scores(types.size() * count);
  std::vector<std::uint8_t> doubts(2 * count);
  parallel_for(job, count, 1 + kBytesPerGrain * count / bytes, [&] {
    return [&, scorer = PairScorer(rules, job)](std::size_t i) mutable {
      scorer.load(predictions[i], references[i], &doubts[2 * i]);
      for (std::size_t t = 0; t < types.size(); ++t) scores[t * count + i] = scorer.score(types[t]);
    };
  });
  return {std::move(scores), std::move(doubts)};
}

}  // namespace factsum
