#include "rouge/coverage.hpp"

#include <stdexcept>
#include <string>

namespace factsum {
namespace {

constexpr std::size_t kMaxCoverBytes = std::size_t{1} << 31;

}  // namespace

Coverage::Coverage(std::span<const std::string_view> sentences, std::string_view reference_text,
                   Reader& reader, Job& job) {
  auto& [tokenizer, reference, text, lines, owners, bigrams, lcs] = reader;
  lines.clear(), owners.clear(), bigrams.clear();
  text.values.reserve(256);
  tokenizer.tokenize(reference_text, text);
  reference.assign(text);
  const Tokens tokens = reference.tokens();
  reference_length_ = tokens.size();
  words_ = words_for(tokens.size());

  limits_.reserve(tokens.size() / 2);
  const std::vector<Place> unigram_places = place_grams(tokens, reference.alphabet());
  repeated_unigrams_ = limits_.size();
  single_tokens_.resize(words_);
  repeat_tokens_.resize(repeated_unigrams_ * words_);
  bigrams.reserve(tokens.size());
  bigram_ids_.reset(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Place place = unigram_places[tokens[i]];
    set_bit(place.repeated ? &repeat_tokens_[place.index * words_] : single_tokens_.data(), i);
    if (i > 0) bigrams.push_back(bigram_ids_.add(tokens[i - 1], tokens[i]));
  }
  bigram_places_ = place_grams(bigrams, bigram_ids_.size() + 1);

  sentences_ = make_covers(sentences.size());
  first_.resize(sentences.size());
  lines.values.reserve(32 * sentences.size());
  lines.offsets.reserve(sentences.size() + 1);
  owners.reserve(sentences.size());
  for (std::size_t s = 0; s < sentences.size(); ++s) {
    tokenizer.tokenize(sentences[s], text);
    reference.translate(text);
    Token previous = 0;
    for (const Token token : text.values) {
      if (token != 0) record(sentences_, s, unigram_places[token], 0);
      const auto id = previous != 0 && token != 0 ? bigram_ids_.find(previous, token) : 0;
      if (id != 0) record(sentences_, s, bigram_places_[id], 1);
      previous = token;
    }
    sentences_.length[s] = text.values.size();
    sentences_.last[s] = previous;
    first_[s] = text.values.empty() ? 0 : text.values.front();
    for (std::size_t line = 0; line < text.size(); ++line) lines.push_row(text[line]);
    owners.resize(lines.size(), s);
  }

  for (std::size_t r = 0; r < reference.lines().size(); ++r) {
    if (r % 16 == 15) job.checkpoint();
    lcs.set_pattern(reference.lines()[r], reference.alphabet());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      Bits* marks = &sentences_.bits[(3 * owners[line] + 2) * words_];
      lcs.mark(lines[line], marks, reference.lines().offsets[r]);
    }
  }
}

Coverage::Covers Coverage::make_covers(std::size_t count) const {
  if (count * (24 * words_ + 4 * limits_.size()) > kMaxCoverBytes) {
    throw std::length_error(std::to_string(count) + " sentences against a reference of " +
                            std::to_string(reference_length_) + " tokens need over 2 GiB");
  }
  return {std::vector<Bits>(count * 3 * words_), std::vector<std::int32_t>(count * limits_.size()),
          std::vector<std::int64_t>(count), std::vector<Token>(count)};
}

std::vector<Coverage::Place> Coverage::place_grams(Tokens grams, std::size_t alphabet) {
  std::vector<std::int32_t> counts(alphabet);
  for (const Token gram : grams) ++counts[gram];
  std::vector<Place> places(alphabet);
  for (std::size_t gram = 1; gram < alphabet; ++gram) {
    const bool repeated = counts[gram] > 1;
    places[gram] = {static_cast<std::int32_t>(repeated ? limits_.size() : gram - 1), repeated};
    if (repeated) limits_.push_back(counts[gram]);
  }
  return places;
}

void Coverage::record(Covers& covers, std::size_t row, Place place, std::size_t section) const {
  if (place.repeated) {
    std::int32_t& count = covers.counts[row * limits_.size() + place.index];
    count = std::min(count + 1, limits_[place.index]);
  } else {
    set_bit(&covers.bits[(3 * row + section) * words_], place.index);
  }
}

CoverStack::Bound CoverStack::fit_bound(std::size_t size) const {
  const std::size_t words = of_.words_, repeats = of_.limits_.size();
  Bound bound{std::vector<Bits>(3 * words, ~Bits{0}), std::vector<std::int32_t>(repeats, 1)};
  for (std::size_t r = 0; r < of_.repeated_unigrams_; ++r) {
    const Bits* positions = &of_.repeat_tokens_[r * words];
    std::int32_t marked = 0;
    for (std::size_t w = 0; w < words; ++w)
      marked += std::popcount(stack_.bits[(3 * size + 2) * words + w] & positions[w]);
    if (marked < stack_.counts[size * repeats + r]) continue;
    bound.weights[r] = 2;
    for (std::size_t w = 0; w < words; ++w) bound.counted[2 * words + w] &= ~positions[w];
  }
  return bound;
}

}  // namespace factsum
