// All sentence sets of given sizes, scored against a reference and sorted.
#pragma once

#include "rouge/coverage.hpp"

namespace factsum {

struct Candidates {
  std::size_t width = 0;              // the largest size
  std::vector<std::int32_t> members;  // `width` for each candidate, padded with -1
  std::vector<double> scores;
};

struct Enumeration {
  std::vector<std::string_view> sentences;
  std::string_view reference;
  std::vector<std::int32_t> sizes;  // sorted
  std::size_t top;
};

// The best `top` sets, best first; equal scores are in lexicographic order. `sizes` is sorted.
// Memory is proportional to `top`. With `alone`, it has the job's threads to itself.
Candidates enumerate_candidates(const Coverage& coverage, std::span<const std::int32_t> sizes,
                                std::size_t top, Job& job, bool alone = true);

std::vector<Candidates> enumerate_batch(std::span<const Enumeration> requests, Job& job);

}  // namespace factsum
