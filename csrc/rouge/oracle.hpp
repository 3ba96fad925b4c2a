// The set of at most `most` sentences with the highest R against a reference.
#pragma once

#include "rouge/coverage.hpp"

namespace factsum {

struct Oracle {
  std::vector<std::int32_t> members;  // in document order; empty if nothing overlaps
  double score = 0;
  bool optimal = false;  // proved so
};

// Adds the sentence that raises R most, the earliest of equals, until none does.
Oracle greedy_oracle(const Coverage& coverage, std::size_t most, Job& job);

// Branch and bound from the greedy set. After `budget` sets have been looked at, it returns the
// best so far. Of equal sets it returns the lexicographically first without a wordless sentence.
Oracle exact_oracle(const Coverage& coverage, std::size_t most, std::int64_t budget, Job& job);

}  // namespace factsum
