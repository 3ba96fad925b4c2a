#include "rouge/pairs.hpp"

#include <stdexcept>

#include "lcs/union.hpp"
#include "text/pair_table.hpp"

namespace factsum {
namespace {

constexpr std::size_t kBytesPerGrain = 100000;

class PairScorer {
 public:
  PairScorer(TokenRules rules, Job& job) : reference_(rules), lcs_(job), union_(job) {}

  void load(CodePoints prediction, CodePoints reference, std::uint8_t* doubts) {
    std::string_view text = reference.utf8(encoded_);
    reference_.assign(text);
    lcs_.spend(text.size());
    doubts[1] = doubts_about(reference, text, reference_.lines());
    reference_.translate(text = prediction.utf8(encoded_), prediction_);
    lcs_.spend(text.size());
    short_hits_[0] = -1;
    doubts[0] = doubts_about(prediction, text, prediction_);
  }

  Score score(int type) {
    if (type == kRougeSU4) [[unlikely]]
      return skip_bigrams();
    return type == kRougeL ? whole_lcs() : type == kRougeLsum ? union_lcs() : ngrams(type);
  }

 private:
  static std::uint8_t doubts_about(CodePoints points, std::string_view text, const Lines& lines) {
    return (lines.size() < 2) * kOneLine | (4 * text.size() > 5 * points.size) * kWide;
  }

  Score ngrams(std::size_t n) {
    Tokens predicted = prediction_.values, expected = reference_.tokens();
    if (predicted.size() < n || expected.size() < n) return {};
    const std::size_t total = predicted.size() - n + 1;
    if (n <= 2 && expected.size() <= 128)
      return score_of(short_hits(n), total, expected.size() - n + 1);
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
    return score_of(hits, total, expected.size());
  }

  // Of unigrams or bigrams, where the reference's places fit in two words.
  std::int64_t short_hits(std::size_t n) {
    if (short_hits_[0] < 0) {
      short_hits_ =
          reference_.tokens().size() <= 64 ? take_places<Bits>() : take_places<unsigned __int128>();
    }
    return short_hits_[n - 1];
  }

  // Each predicted n-gram takes the first place that is left of those at which the reference has
  // it.
  template <class Places>
  std::array<std::int64_t, 2> take_places() const {
    Places places[8 * sizeof(Places) + 1];
    std::fill_n(places, reference_.alphabet(), 0);
    for (Places at = 1; const Token token : reference_.tokens()) places[token] |= at, at <<= 1;
    Places taken[2] = {}, before = 0;
    for (const Token token : prediction_.values) {
      const Places unigram = places[token] & ~taken[0],
                   bigram = places[token] & before << 1 & ~taken[1];
      taken[0] |= unigram & -unigram, taken[1] |= bigram & -bigram;
      before = places[token];
    }
    const auto count = [](unsigned __int128 bits) {
      return count_bits(bits) + count_bits(bits >> 64);
    };
    return {count(taken[0]), count(taken[1])};
  }

  // An n-gram's id is that of the pair (its first n - 1 tokens, its last token).
  void lengthen_grams(std::size_t last) {
    lcs_.spend(predicted_grams_.size() + expected_grams_.size());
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

  // ROUGE-SU4 as ROUGE-1.5.5 counts it: each token but the last, alone and with each of the next
  // five. A lone token is paired with a number that no token has.
  [[gnu::noinline]] Score skip_bigrams() {
    constexpr std::size_t kReach = 5;
    const auto each_gram = [&, lone = Token(reference_.alphabet())](Tokens tokens, auto visit) {
      std::int64_t count = 0;
      for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Tokens next = tokens.subspan(i + 1, std::min(kReach, tokens.size() - i - 1));
        visit(tokens[i], lone);
        for (const Token token : next) visit(tokens[i], token);
        count += 1 + next.size();
        lcs_.spend(1 + next.size());
      }
      return count;
    };
    const std::size_t alphabet = reference_.alphabet();
    const std::size_t most =
        std::min((kReach + 1) * reference_.tokens().size(), alphabet * alphabet);
    grams_.reset(most);
    counts_.assign(most + 1, 0);
    std::int64_t hits = 0;
    const std::int64_t expected =
        each_gram(reference_.tokens(), [&](Token a, Token b) { ++counts_[grams_.add(a, b)]; });
    const std::int64_t predicted = each_gram(
        prediction_.values, [&](Token a, Token b) { hits += counts_[grams_.find(a, b)]-- > 0; });
    return score_of(hits, predicted, expected);
  }

  Score whole_lcs() {
    return score_tokens(
        lcs_.length(reference_.tokens(), prediction_.values, reference_.alphabet()));
  }

  // A reference token is hit if some predicted line aligns it and the prediction has it to spare.
  Score union_lcs() {
    const Lines& lines = reference_.lines();
    aligned_.assign(words_for(lines.values.size()), 0);
    union_.mark(lines, reference_.alphabet(), prediction_, [&](auto) { return aligned_.data(); });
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

  Reference reference_;
  std::string encoded_;
  Lines prediction_;
  Lcs lcs_;
  LcsUnion union_;
  std::array<std::int64_t, 2> short_hits_;  // -1 until they are asked for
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
      if (i + 1 < count)
        prefetch_start(references[i + 1].data, 512), prefetch_start(predictions[i + 1].data, 512);
      scorer.load(predictions[i], references[i], &doubts[2 * i]);
      for (std::size_t t = 0; t < types.size(); ++t) scores[t * count + i] = scorer.score(types[t]);
    };
  });
  return {std::move(scores), std::move(doubts)};
}

}  // namespace factsum
