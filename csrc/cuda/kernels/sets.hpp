// A set of sentences from its rank, and its score from a document's covers; see rouge/coverage.hpp.
#pragma once

#include "cuda/kernels/block.hpp"
#include "rouge/score.hpp"

namespace factsum::cuda {

// Ranks count the wanted sets in lexicographic order, in which a set precedes its extensions.
struct Ranks {
  // Row d has `sentences + 1` entries. Entry i counts the sets that extend one given set of d
  // members, next by sentence i or a later one. The last entry says whether size d + 1 is wanted.
  const std::uint64_t* table;
  std::int32_t sentences;

  // Calls `put(d, member)` for each d below `width`. After the set's end, the member is
  // `sentences`.
  template <int kWidth, class Put>
  FACTSUM_PORTABLE void unrank(std::uint64_t rank, int width, Put put) const {
    std::int32_t low = 0;
    bool ended = false;
    FACTSUM_UNROLL
    for (int d = 0; d < (kWidth ? kWidth : width); ++d) {
      if (ended) {
        put(d, sentences);
        continue;
      }
      const std::uint64_t* from = table + std::size_t(d) * (sentences + 1);
      const std::uint64_t left = from[low] - rank;  // this set, and all after it
      for (std::int32_t high = sentences; high - low > 1;) {
        const std::int32_t middle = (low + high) / 2;
        (from[middle] >= left ? low : high) = middle;
      }
      put(d, low);
      rank = from[low++] - left;
      if (from[sentences]) ended = rank-- == 0;
    }
  }
};

// A reference bigram that can span a border, listed under its first token.
struct Bridge {
  std::int32_t second;
  std::int32_t index;  // of its bit, or of its count
  bool repeated;
};

struct Sentence {
  std::int32_t length, first;  // its tokens, and the first of them
  std::int32_t bridges_begin, bridges_end;
};

// Tables are [entry][sentence], so that neighbouring threads read neighbouring words. They have a
// last sentence that is blank, with which short sets are padded.
struct Covers {
  Ranks ranks;
  std::int32_t width, words, repeats, repeated_unigrams;
  std::int64_t reference_length;
  const Bits* bits;
  const std::int32_t* counts;
  const Sentence* sentences;
  const Bridge* bridges;
  const std::int32_t* limits;
  const Bits *single_tokens, *repeat_tokens;
};

// With a kWidth, the members are in registers. Otherwise they are every `stride` of `spilled`.
template <int kWidth>
class SetScorer {
 public:
  FACTSUM_DEVICE SetScorer(const Covers& covers, std::int32_t* spilled, std::size_t stride)
      : of_(covers), row_(covers.ranks.sentences + 1), spilled_(spilled), stride_(stride) {}

  FACTSUM_DEVICE double score(std::uint64_t rank) {
    of_.ranks.template unrank<kWidth>(rank, of_.width, [&](int d, std::int32_t member) {
      if constexpr (kWidth > 0) {
        held_[d] = member;
      } else {
        spilled_[d * stride_] = member;
      }
    });
    const int words = of_.words;
    std::int32_t unigrams = 0, bigrams = 0, aligned = 0;
    FACTSUM_ROLLED
    for (int w = 0; w < words; ++w) {
      unigrams += count_bits(bits(w));
      bigrams += count_bits(bits(words + w));
      aligned += count_bits(bits(2 * words + w) & of_.single_tokens[w]);
    }
    FACTSUM_ROLLED
    for (int r = 0; r < of_.repeated_unigrams; ++r) {
      const std::int32_t found = count(r);
      if (found == 0) continue;
      std::int32_t marked = 0;
      FACTSUM_ROLLED
      for (int w = 0; w < words; ++w) {
        const Bits positions = of_.repeat_tokens[std::size_t(r) * words + w];
        if (positions != 0) marked += count_bits(bits(2 * words + w) & positions);
      }
      unigrams += found;
      aligned += std::min(marked, found);
    }
    FACTSUM_ROLLED
    for (int r = of_.repeated_unigrams; r < of_.repeats; ++r) bigrams += count(r);

    std::int64_t length = 0;
    each([&](std::int32_t member) { length += of_.sentences[member].length; });
    bigrams += bridged();
    return mean_fmeasure(unigrams, bigrams, aligned, length, of_.reference_length);
  }

 private:
  template <class Visit>
  FACTSUM_DEVICE void each(Visit visit) const {
    if constexpr (kWidth > 0) {
      FACTSUM_UNROLL
      for (int d = 0; d < kWidth; ++d) visit(held_[d]);
    } else {
      FACTSUM_ROLLED
      for (int d = 0; d < of_.width; ++d) visit(spilled_[d * stride_]);
    }
  }

  FACTSUM_DEVICE Bits bits(int word) const {
    const Bits* row = of_.bits + std::size_t(word) * row_;
    Bits merged = 0;
    each([&](std::int32_t member) { merged |= row[member]; });
    return merged;
  }

  FACTSUM_DEVICE std::int32_t count(int repeat) const {
    const std::int32_t* row = of_.counts + std::size_t(repeat) * row_;
    std::int32_t sum = 0;
    each([&](std::int32_t member) { sum += row[member]; });
    return std::min(sum, of_.limits[repeat]);
  }

  // The hits that borders add. A bigram is hit no more often than the reference has it.
  FACTSUM_DEVICE std::int32_t bridged() const {
    std::int32_t hits = 0, found = 0;
    each_bridge([&](std::int32_t) { ++found; });
    FACTSUM_ROLLED
    for (std::int32_t turn = 0; turn < found; ++turn) {
      std::int32_t own = 0, seen = 0, earlier = 0;
      each_bridge([&](std::int32_t at) { own = seen++ == turn ? at : own; });
      seen = 0;
      each_bridge([&](std::int32_t at) { earlier += seen++ < turn && at == own; });
      const auto [_, index, repeated] = of_.bridges[own];
      const std::int32_t within =
          repeated ? count(index) : bits(of_.words + index / 64) >> index % 64 & 1;
      hits += within + earlier < (repeated ? of_.limits[index] : 1);
    }
    return hits;
  }

  template <class Visit>
  FACTSUM_DEVICE void each_bridge(Visit visit) const {
    Sentence before{};
    each([&](std::int32_t member) {
      const Sentence sentence = of_.sentences[member];
      if (sentence.length == 0) return;
      FACTSUM_ROLLED
      for (auto at = before.bridges_begin; at < before.bridges_end; ++at) {
        if (of_.bridges[at].second == sentence.first) visit(at);
      }
      before = sentence;
    });
  }

  const Covers& of_;
  std::int32_t row_, held_[kWidth ? kWidth : 1];
  std::int32_t* spilled_;
  std::size_t stride_;
};

}  // namespace factsum::cuda
