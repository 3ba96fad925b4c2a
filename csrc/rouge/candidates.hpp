// All sentence sets of given sizes, scored against a reference and sorted.
#pragma once

#include "rouge/coverage.hpp"

namespace factsum {

struct Candidates {
  std::size_t width = 0;              // the largest size
  std::vector<std::int32_t> members;  // `width` for each candidate, padded with -1
  std::vector<double> scores;
};

// The best `top` sets, best first; equal scores are in lexicographic order. `sizes` is sorted.
// Memory is proportional to `top`.
Candidates enumerate_candidates(const Coverage& coverage, std::span<const std::int32_t> sizes,
                                std::size_t top, Job& job);

}  // namespace factsum
