// From a longest common subsequence to Keep, Drop and Gen, by the tie rule of align.hpp.
#pragma once

#include <span>

#include "lcs/action.hpp"
#include "runtime/portable.hpp"

namespace factsum {

// A pair without its common prefix. The first `n` and `m` tokens lie before its common suffix,
// which adds the same to every subsequence, and so changes no choice made before it.
struct Difference {
  using Ids = std::span<const std::int32_t>;

  FACTSUM_PORTABLE Difference(Ids whole_draft, Ids whole_revision) {
    n = whole_draft.size(), m = whole_revision.size();
    while (prefix < n && prefix < m && whole_draft[prefix] == whole_revision[prefix]) ++prefix;
    draft = whole_draft.data() + prefix, revision = whole_revision.data() + prefix;
    n -= prefix, m -= prefix;
    while (n > 0 && m > 0 && draft[n - 1] == revision[m - 1]) --n, --m, ++suffix;
  }

  const std::int32_t *draft, *revision;
  std::size_t prefix = 0, n, m, suffix = 0;
};

// Writes the pair's actions to `out`, which is all Keep, and returns their end. Unless n or m is 0,
// `trace(keep)` must call `keep(i, j, run)` for each aligned run below them, from first to last.
template <class Trace>
FACTSUM_PORTABLE std::uint8_t* write_script(const Difference& pair, std::uint8_t* out,
                                            Trace trace) {
  const auto repeat = [&](Action action, std::size_t times) {
    std::uint8_t* const to = out;
    for (std::size_t i = 0; i < times; ++i) to[i] = action;
    out = to + times;
  };
  std::size_t read = 0, written = 0;  // of the draft, and of the revision
  const auto close_gap = [&](std::size_t i, std::size_t j) {
    repeat(kGen, j - written);
    repeat(kDrop, i - read);
  };
  const auto keep = [&](std::size_t i, std::size_t j, std::size_t run) {
    if (i + j > read + written) close_gap(i, j);
    out += run;
    read = i + run, written = j + run;
  };
  out += pair.prefix;
  if (pair.n > 0 && pair.m > 0) trace(keep);

  // One side is now down to the suffix, whose tokens take their earliest matches in the other.
  const std::size_t draft_end = pair.n + pair.suffix, revision_end = pair.m + pair.suffix;
  const bool generating = written < pair.m;
  std::size_t i = generating ? pair.n : read, j = written;
  while (draft_end - i != revision_end - j) {
    if (i < draft_end && j < revision_end && pair.draft[i] == pair.revision[j]) {
      keep(i++, j++, 1);
    } else {
      ++(generating ? j : i);
    }
  }
  close_gap(i, j);
  return out + (draft_end - i);
}

}  // namespace factsum
