// The depth-first walk over sentence sets that every candidate scorer shares.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace factsum {

using Subset = std::span<const std::int32_t>;

// How many sets walk_subsets() visits, as a floating-point number because it can be vast.
inline double count_sets(std::int32_t count, std::span<const std::int32_t> sizes) {
  double total = 0;
  for (const auto size : sizes) {
    double sets = size <= count;
    for (std::int32_t k = 0; k < std::min(size, count - size); ++k)
      sets = sets * (count - k) / (k + 1);
    total += sets;
  }
  return total;
}

// Visits, in lexicographic order, each increasing sequence of numbers below `count` whose length
// is in `sizes` (which is sorted). A set costs one step from its parent:
//   scorer.extend(depth, item)  makes `item` member number `depth`, replacing any from there on,
//                               and returns false to skip this set and all that grow from it;
//   visit(members)              sees each set of a wanted size, straight after its extend().
template <class Scorer, class Visit>
void walk_subsets(std::int32_t count, std::span<const std::int32_t> sizes, Scorer& scorer,
                  Visit visit) {
  if (sizes.empty() || sizes.front() > count) return;
  std::int32_t deepest = 0;
  for (const auto size : sizes) deepest = size <= count ? size : deepest;
  // How many more members a set needs, after the one at this depth, to reach a wanted size.
  std::vector<std::int32_t> lacking(deepest), members(deepest, -1);
  for (std::int32_t depth = 0, next = 0; depth < deepest; ++depth) {
    while (sizes[next] <= depth) ++next;
    lacking[depth] = sizes[next] - depth - 1;
  }
  for (std::int32_t depth = 0; depth >= 0;) {
    const std::int32_t item = ++members[depth];
    if (item + lacking[depth] >= count) {
      --depth;
    } else if (scorer.extend(depth, item)) {
      if (lacking[depth] == 0) visit(Subset(members.data(), depth + 1));
      if (depth + 1 < deepest) members[++depth] = item;
    }
  }
}

}  // namespace factsum
