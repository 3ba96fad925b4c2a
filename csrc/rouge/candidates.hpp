// All sentence sets of given sizes, scored against a reference and sorted.
#pragma once

#include "rouge/coverage.hpp"
#include "rouge/ranking.hpp"

namespace factsum {

struct Enumeration {
  std::vector<std::string_view> sentences;
  std::string_view reference;
  std::vector<std::int32_t> sizes;  // sorted
  std::size_t top;
};

// The best `top` sets, best first; equal scores are in lexicographic order. `sizes` is sorted.
// Memory is proportional to `top`.
Candidates enumerate_candidates(const Coverage& coverage, std::span<const std::int32_t> sizes,
                                std::size_t top, Job& job);

std::vector<Candidates> enumerate_batch(std::span<const Enumeration> requests, Job& job);

}  // namespace factsum
