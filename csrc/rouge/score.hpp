// ROUGE's arithmetic, from counts.
#pragma once

#include <cstdint>

namespace factsum {

struct Score {
  double precision = 0, recall = 0, fmeasure = 0;
};

// In the order of rouge-score's operations, so that the results agree to the last bit.
constexpr Score score_of(std::int64_t hits, std::int64_t predicted, std::int64_t expected) {
  if (hits == 0) return {};
  const double precision = double(hits) / double(predicted),
               recall = double(hits) / double(expected);
  return {precision, recall, 2 * precision * recall / (precision + recall)};
}

// The mean F1 of ROUGE-1, ROUGE-2 and ROUGE-Lsum. It is one division of whole numbers, so equal
// means are equal doubles and ties are real ties.
constexpr double mean_fmeasure(std::int64_t unigrams, std::int64_t bigrams, std::int64_t aligned,
                               std::int64_t predicted, std::int64_t expected) {
  if (unigrams == 0) return 0;
  const double words = double(predicted + expected), pairs = words > 2 ? words - 2 : 1;
  return 2 * (double(unigrams + aligned) * pairs + double(bigrams) * words) / (3 * words * pairs);
}

}  // namespace factsum
