// Incremental ROUGE of sentence sets against one reference.
//
// Each sentence is reduced once to what it covers of the reference, and a set's cover is the merge
// of its members'. An n-gram that the reference has once is a bit, merged by OR; one that it
// repeats is a count, merged by a sum clipped to the reference's. The reference tokens that a
// sentence aligns by LCS are bits too. Only the bigram across a border depends on the neighbour.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "lcs/union.hpp"
#include "rouge/reference.hpp"
#include "rouge/score.hpp"
#include "rouge/subsets.hpp"
#include "runtime/job.hpp"
#include "text/pair_table.hpp"

namespace factsum {

namespace cuda {
class PackedCovers;
}

class Coverage {
 public:
  // The buffers that one thread keeps from document to document.
  struct Reader {
    explicit Reader(Job& job) : lcs(job) {}

    Reference reference;
    Lines text, lines;
    std::vector<std::size_t> owners;  // the sentence of each line
    std::vector<Token> bigrams;
    LcsUnion lcs;
  };

  Coverage() = default;
  Coverage(std::span<const std::string_view> sentences, std::string_view reference,
           Reader& reader) {
    assign(sentences, reference, reader);
  }

  // As the constructor, in the memory that it has already.
  void assign(std::span<const std::string_view> sentences, std::string_view reference,
              Reader& reader);

  std::int32_t size() const { return static_cast<std::int32_t>(sentences_.length.size()); }
  std::int64_t length(std::int32_t sentence) const { return sentences_.length[sentence]; }
  std::int64_t reference_length() const { return reference_length_; }

  // Whether `first` directly followed by `second` forms one of the reference's bigrams.
  bool bridges(std::int32_t first, std::int32_t second) const {
    return bigram_ids_.find(sentences_.last[first], first_[second]) != 0;
  }

 private:
  friend class CoverStack;
  friend class ShortCovers;
  friend class cuda::PackedCovers;

  // Where an n-gram is recorded: bit `index`, or, if it is repeated, count `index`.
  struct Place {
    std::int32_t index = 0;
    bool repeated = false;
  };

  // Row i of each table describes cover i.
  struct Covers {
    std::vector<Bits> bits;            // unigrams, bigrams, aligned tokens: `words_` each
    std::vector<std::int32_t> counts;  // repeated unigrams, then repeated bigrams
    std::vector<std::int64_t> length;
    std::vector<Token> last;  // 0 if the reference lacks it, or there is none
  };

  void blank(Covers& covers, std::size_t count) const;
  void place_grams(Tokens grams, std::size_t alphabet, std::vector<Place>& places);
  void record(Covers& covers, std::size_t row, Place place, std::size_t section) const;

  std::int64_t reference_length_ = 0;
  std::size_t words_ = 0, repeated_unigrams_ = 0;
  PairTable bigram_ids_;
  std::vector<Place> unigram_places_, bigram_places_;
  std::vector<std::int32_t> limits_;  // the reference's own counts
  std::vector<Bits> single_tokens_;   // positions of the unigrams that occur once
  std::vector<Bits> repeat_tokens_;   // for each repeated unigram, its positions
  Covers sentences_;
  std::vector<Token> first_;
};

// The covers of a set's prefixes. It is a scorer for walk_subsets().
class CoverStack {
 public:
  CoverStack(const Coverage& coverage, std::size_t deepest) : of_(coverage) {
    coverage.blank(stack_, deepest + 1);
  }

  // Members must be in document order.
  bool extend(std::size_t depth, std::int32_t sentence) {
    merge(depth, sentence);
    const Token before = stack_.last[depth], after = of_.first_[sentence];
    if (before != 0 && after != 0) {
      if (const auto id = of_.bigram_ids_.find(before, after)) {
        of_.record(stack_, depth + 1, of_.bigram_places_[id], 1);
      }
    }
    stack_.last[depth + 1] = of_.length(sentence) > 0 ? of_.sentences_.last[sentence] : before;
    return true;
  }

  // extend() without the border bigram, so that members may come in any order.
  void merge(std::size_t depth, std::int32_t sentence) {
    const std::size_t words = 3 * of_.words_, repeats = of_.limits_.size();
    Bits* bits = stack_.bits.data() + depth * words;
    const Bits* new_bits = of_.sentences_.bits.data() + sentence * words;
    for (std::size_t w = 0; w < words; ++w) bits[words + w] = bits[w] | new_bits[w];
    std::int32_t* __restrict merged = stack_.counts.data() + (depth + 1) * repeats;
    const std::int32_t* counts = stack_.counts.data() + depth * repeats;
    const std::int32_t* new_counts = of_.sentences_.counts.data() + sentence * repeats;
    const std::int32_t* limits = of_.limits_.data();
    for (std::size_t r = 0; r < repeats; ++r)
      merged[r] = std::min(counts[r] + new_counts[r], limits[r]);
    stack_.length[depth + 1] = stack_.length[depth] + of_.length(sentence);
  }

  // R of the first `size` members.
  double score(std::size_t size) const {
    const std::size_t words = of_.words_, repeats = of_.limits_.size();
    const Bits* bits = stack_.bits.data() + size * 3 * words;
    const Bits* marks = bits + 2 * words;
    const std::int32_t* counts = stack_.counts.data() + size * repeats;
    std::int64_t unigrams = 0, bigrams = 0, aligned = 0;
    for (std::size_t w = 0; w < words; ++w) {
      unigrams += std::popcount(bits[w]);
      bigrams += std::popcount(bits[words + w]);
      aligned += std::popcount(marks[w] & of_.single_tokens_[w]);
    }
    const Bits* positions = of_.repeat_tokens_.data();
    for (std::size_t r = 0; r < of_.repeated_unigrams_; ++r) {
      std::int32_t marked = 0;
      for (std::size_t w = 0; w < words; ++w) marked += std::popcount(marks[w] & *positions++);
      unigrams += counts[r];
      aligned += std::min(marked, counts[r]);
    }
    for (std::size_t r = of_.repeated_unigrams_; r < repeats; ++r) bigrams += counts[r];
    return mean_fmeasure(unigrams, bigrams, aligned, stack_.length[size], of_.reference_length_);
  }

  // R of the first `size` members with each sentence from `first` on as the next one.
  void score_each(std::size_t size, std::int32_t first, std::span<double> scores) {
    for (double& each : scores) extend(size, first++), each = score(size + 1);
  }

  // R of any set in document order. It overwrites the stack.
  double score(Subset members) {
    for (std::size_t depth = 0; depth < members.size(); ++depth) extend(depth, members[depth]);
    return score(members.size());
  }

  // A submodular upper bound on unigram + bigram + aligned hits. A repeated token's aligned hits
  // are the lesser of its marks and its count, so either one will do in their place.
  struct Bound {
    std::vector<Bits> counted;          // the bits of a cover that are hits
    std::vector<std::int32_t> weights;  // of its counts
  };

  // The bound that is exact for the first `size` members, and so close for sets like them.
  Bound fit_bound(std::size_t size) const;

  std::int64_t hits(const Bound& bound, std::size_t size) const {
    const std::size_t words = 3 * of_.words_, repeats = of_.limits_.size();
    std::int32_t hits = 0;
    for (std::size_t w = 0; w < words; ++w)
      hits += std::popcount(stack_.bits[size * words + w] & bound.counted[w]);
    for (std::size_t r = 0; r < repeats; ++r)
      hits += stack_.counts[size * repeats + r] * bound.weights[r];
    return hits;
  }

  std::int64_t length(std::size_t size) const { return stack_.length[size]; }

 private:
  const Coverage& of_;
  Coverage::Covers stack_;  // row d is the cover of the first d members
};

}  // namespace factsum
