#include "rouge/coverage.hpp"

#include <stdexcept>
#include <string>

namespace factsum {
namespace {

constexpr std::size_t kMaxCoverBytes = std::size_t{1} << 31;

}  // namespace

void Coverage::assign(std::span<const std::string_view> sentences, std::string_view reference_text,
                      Reader& reader) {
  auto& [reference, text, lines, owners, bigrams, lcs] = reader;
  lines.clear(), owners.clear(), bigrams.clear();
  if (!sentences.empty()) prefetch_start(sentences[0].data());
  reference.assign(reference_text);
  const Tokens tokens = reference.tokens();
  reference_length_ = tokens.size();
  words_ = words_for(tokens.size());

  limits_.clear();
  place_grams(tokens, reference.alphabet(), unigram_places_);
  repeated_unigrams_ = limits_.size();
  single_tokens_.assign(words_, 0);
  repeat_tokens_.assign(repeated_unigrams_ * words_, 0);
  bigrams.reserve(tokens.size());
  bigram_ids_.reset(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Place place = unigram_places_[tokens[i]];
    set_bit(place.repeated ? &repeat_tokens_[place.index * words_] : single_tokens_.data(), i);
    if (i > 0) bigrams.push_back(bigram_ids_.add(tokens[i - 1], tokens[i]));
  }
  place_grams(bigrams, bigram_ids_.size() + 1, bigram_places_);

  blank(sentences_, sentences.size());
  first_.resize(sentences.size());
  lines.values.reserve(32 * sentences.size());
  lines.offsets.reserve(sentences.size() + 1);
  owners.reserve(sentences.size());
  for (std::size_t s = 0; s < sentences.size(); ++s) {
    if (s + 1 < sentences.size()) prefetch_start(sentences[s + 1].data());
    reference.translate(sentences[s], text);
    for (std::size_t first = 0; first < text.values.size(); first += 64) {
      // Visiting only the tokens that the reference has spares a wrong guess at every other one.
      Bits known = 0;
      for (std::size_t i = std::min(first + 64, text.values.size()); i-- > first;)
        known = 2 * known + (text.values[i] != 0);
      const Token* const at = text.values.data() + first;
      for (Bits bits = known; bits != 0; bits &= bits - 1)
        record(sentences_, s, unigram_places_[at[std::countr_zero(bits)]], 0);
      for (Bits bits = known & (2 * known + (first > 0 && at[-1] != 0)); bits != 0;
           bits &= bits - 1) {
        const Token* const second = at + std::countr_zero(bits);
        if (const auto id = bigram_ids_.find(second[-1], *second))
          record(sentences_, s, bigram_places_[id], 1);
      }
    }
    sentences_.length[s] = text.values.size();
    sentences_.last[s] = text.values.empty() ? 0 : text.values.back();
    first_[s] = text.values.empty() ? 0 : text.values.front();
    for (std::size_t line = 0; line < text.size(); ++line) lines.push_row(text[line]);
    owners.resize(lines.size(), s);
  }

  lcs.mark(reference.lines(), reference.alphabet(), lines, [&](std::size_t line) {
    return &sentences_.bits[(3 * reader.owners[line] + 2) * words_];
  });
}

void Coverage::blank(Covers& covers, std::size_t count) const {
  if (count * (24 * words_ + 4 * limits_.size()) > kMaxCoverBytes) {
    throw std::length_error(std::to_string(count) + " sentences against a reference of " +
                            std::to_string(reference_length_) + " tokens need over 2 GiB");
  }
  covers.bits.assign(count * 3 * words_, 0), covers.counts.assign(count * limits_.size(), 0);
  covers.length.assign(count, 0), covers.last.assign(count, 0);
}

void Coverage::place_grams(Tokens grams, std::size_t alphabet, std::vector<Place>& places) {
  places.assign(alphabet, {});
  for (const Token gram : grams) ++places[gram].index;
  for (std::size_t gram = 1; gram < alphabet; ++gram) {
    const std::int32_t count = places[gram].index;
    places[gram] = {static_cast<std::int32_t>(count > 1 ? limits_.size() : gram - 1), count > 1};
    if (count > 1) limits_.push_back(count);
  }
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
