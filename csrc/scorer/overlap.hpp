// The overlap matcher: the sentence set with the highest expected ROUGE-1 + ROUGE-2 F1.
//
// A set's expected hits are the chances of its distinct n-grams, taking the largest for a repeat.
#pragma once

#include "scorer/network.hpp"

namespace factsum::scorer {

struct Request {
  std::vector<std::int32_t> pool;          // the sentences to choose from
  std::vector<std::int64_t> words, chars;  // what each of them costs
  std::int64_t max_words, max_chars;       // for the whole set
  std::int32_t fewest, most;               // sentences
  double reference_length;
  double salience_weight;            // of the set's mean sentence probability, added to its score
  std::vector<std::int32_t> pinned;  // sentences that every set starts from, beside all the above
  // For each of the pool's sentences, the positions in the pool of all that must come with it.
  // Empty if none needs another.
  std::vector<std::vector<std::int32_t>> needs;
};

// The best set that fits, in the pool's order. All sets are tried when they are few; otherwise
// the set is grown greedily and improved by swaps. If no set of `fewest` sentences fits, it
// returns a smaller one, which is empty only if nothing fits or `fewest` is 0.
std::vector<std::int32_t> best_overlap(const Forecast& forecast, const Request& request, Job& job);

}  // namespace factsum::scorer
