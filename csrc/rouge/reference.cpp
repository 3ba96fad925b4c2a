#include "rouge/reference.hpp"

#include <utility>

#include "text/porter.hpp"

namespace factsum {

// In the loops over words, no branch and no store's address depends on whether a word is known,
// which cannot be predicted.

inline std::size_t Reference::bucket_of(Bytes letters, const Scanner& scanner, Scanner::Word word) {
  std::uint64_t start = std::bit_cast<std::array<std::uint64_t, 2>>(letters)[0];
  if (may_change_start(start) && stem_) [[unlikely]] {
    const std::string_view root = stem(scanner.spelling(word));
    start = 0;
    for (std::size_t at = std::min<std::size_t>(root.size(), 3); at-- > 0;)
      start = start << 8 | std::uint8_t(root[at]);
  }
  return ((stem_ ? start & 0xffffff : start) * 0x9e3779b97f4a7c15ull) >> (64 - kBucketBits);
}

void Reference::assign(std::string_view text) {
  for (const auto bucket : buckets_) heads_[bucket] = 0;
  stems_.clear();
  const auto words = words_ = own_.split(text);
  const std::size_t count = words.size();
  lines_.offsets = own_.lines();
  lines_.values.resize(count), buckets_.resize(count);
  if (tokens_.size() <= count) tokens_.resize(count + 128), letters_.resize(count + 128);
  stemmed_.assign(count + 1, false);

  const char* const lowered = own_.lowered();
  Bytes* const letters = letters_.data();
  std::uint16_t* const buckets = buckets_.data();
  Token *const tokens = tokens_.data(), *const out = lines_.values.data();
  for (std::size_t i = 0; i < count; ++i)
    buckets[i] = bucket_of(letters[i + 1] = letters_of(lowered, words[i]), own_, words[i]);
  for (std::size_t i = count; i > 0; --i) heads_[buckets[i - 1]] = i;
  Token next = 1;
  for (std::size_t i = 0; i < count; ++i) {
    tokens[i + 1] = next;
    next += heads_[buckets[i]] == i + 1;
  }

  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t doubts = 0;
    for (std::size_t i = std::min(first + 64, count); i-- > first;) {
      const std::size_t head = heads_[buckets[i]];
      out[i] = tokens[head];
      doubts = 2 * doubts + unsure(letters[i + 1], letters[head]);
    }
    for (; doubts != 0; doubts &= doubts - 1) {
      const std::size_t i = first + std::countr_zero(doubts);
      stem_head(heads_[buckets[i]]);
      out[i] = stems_.get(stem(own_.spelling(words[i])), [&] { return next++; });
    }
  }
  alphabet_ = next;
}

void Reference::translate(std::string_view text, Lines& lines) {
  const auto words = other_.split(text);
  lines.offsets = other_.lines();
  lines.values.resize(words.size());
  const char* const lowered = other_.lowered();
  const Bytes* const known = letters_.data();
  const Token* const tokens = tokens_.data();
  Token* const out = lines.values.data();
  for (std::size_t first = 0; first < words.size(); first += 64) {
    std::uint64_t doubts = 0;
    std::uint32_t heads[64];
    for (std::size_t i = std::min(first + 64, words.size()); i-- > first;) {
      const Bytes letters = letters_of(lowered, words[i]);
      const std::size_t head = heads[i - first] = heads_[bucket_of(letters, other_, words[i])];
      out[i] = tokens[head];
      doubts = 2 * doubts + ((head != 0) & unsure(letters, known[head]));
    }
    for (; doubts != 0; doubts &= doubts - 1) {
      const std::size_t at = std::countr_zero(doubts);
      stem_head(heads[at]);
      out[first + at] = stems_.find(stem(other_.spelling(words[first + at])));
    }
  }
}

void Reference::stem_head(std::size_t head) {
  if (std::exchange(stemmed_[head], true)) return;
  stems_.get(stem(own_.spelling(words_[head - 1])), [&] { return tokens_[head]; });
}

}  // namespace factsum
