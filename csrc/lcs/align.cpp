#include "lcs/align.hpp"

#include <algorithm>

#include "lcs/script.hpp"

namespace factsum {
namespace {

constexpr std::size_t kTokensPerGrain = 20000;

}  // namespace

std::uint8_t* Aligner::operator()(Lcs::Symbols draft, Lcs::Symbols revision, std::uint8_t* out) {
  const Difference pair(draft, revision);
  return write_script(pair, out, [&, n = pair.n, m = pair.m](auto keep) {
    // Lcs walks backwards, so it gets both sequences reversed.
    if (reversed_.size() < n + m) reversed_.resize(n + m);
    std::int32_t *const reversed = reversed_.data(), bound = 0;  // at least the largest id
    for (std::size_t i = 0; i < n; ++i) bound |= reversed[i] = pair.draft[n - 1 - i];
    for (std::size_t j = 0; j < m; ++j) bound |= reversed[n + j] = pair.revision[m - 1 - j];
    lcs_.set_pattern({reversed, n}, std::size_t(bound) + 1);
    lcs_.trace({reversed + n, m}, [&](std::size_t i, std::size_t j, std::size_t run) {
      keep(n - i - run, m - j - run, run);
    });
  });
}

void align_batch(const Ragged<std::int32_t>& drafts, const Ragged<std::int32_t>& revisions,
                 Ragged<std::uint8_t>& actions, Job& job) {
  // Each pair writes into room for its longest possible script.
  const std::size_t count = drafts.size(), room = drafts.values.size() + revisions.values.size();
  std::vector<std::uint8_t> scripts(room, kKeep);
  std::vector<std::uint8_t*> ends(count);
  const auto start = [&](std::size_t i) {
    return scripts.data() + drafts.offsets[i] + revisions.offsets[i];
  };
  parallel_for(job, count, 1 + kTokensPerGrain * count / (room + 1), [&] {
    return [&, align = Aligner(job)](std::size_t i) mutable {
      ends[i] = align(drafts[i], revisions[i], start(i));
    };
  });
  for (std::size_t i = 0; i < count; ++i) actions.push_row({start(i), ends[i]});
}

}  // namespace factsum
