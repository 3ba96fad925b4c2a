#include "lcs/align.hpp"

#include <algorithm>

#include "lcs/lcs.hpp"

namespace factsum {
namespace {

constexpr std::size_t kTokensPerGrain = 20000;

class Aligner {
 public:
  // Returns the end of the actions written to `out`.
  std::uint8_t* operator()(Lcs::Symbols draft, Lcs::Symbols revision, std::uint8_t* out) {
    const std::size_t prefix = std::ranges::mismatch(draft, revision).in1 - draft.begin();
    out = std::fill_n(out, prefix, kKeep);
    draft = draft.subspan(prefix), revision = revision.subspan(prefix);
    // A common suffix adds the same to every subsequence, so it changes no choice made before it.
    std::size_t n = draft.size(), m = revision.size();
    while (n > 0 && m > 0 && draft[n - 1] == revision[m - 1]) --n, --m;

    std::size_t read = 0, written = 0;  // of the draft, and of the revision
    const auto close_gap = [&](std::size_t i, std::size_t j) {
      out = std::fill_n(std::fill_n(out, j - written, kGen), i - read, kDrop);
    };
    const auto keep = [&](std::size_t i, std::size_t j) {
      if (i + j > read + written) close_gap(i, j);
      *out++ = kKeep;
      read = i + 1, written = j + 1;
    };
    if (n > 0 && m > 0) {
      // Lcs walks backwards, so it gets both sequences reversed.
      if (reversed_.size() < n + m) reversed_.resize(n + m);
      std::int32_t *const reversed = reversed_.data(), bound = 0;  // at least the largest id
      for (std::size_t i = 0; i < n; ++i) bound |= reversed[i] = draft[n - 1 - i];
      for (std::size_t j = 0; j < m; ++j) bound |= reversed[n + j] = revision[m - 1 - j];
      lcs_.set_pattern({reversed, n}, std::size_t(bound) + 1);
      lcs_.trace({reversed + n, m},
                 [&](std::size_t i, std::size_t j) { keep(n - 1 - i, m - 1 - j); });
    }

    // One side is now down to the suffix, whose tokens take their earliest matches in the other.
    const bool generating = written < m;
    std::size_t i = generating ? n : read, j = written;
    while (draft.size() - i != revision.size() - j) {
      if (i < draft.size() && j < revision.size() && draft[i] == revision[j]) {
        keep(i++, j++);
      } else {
        ++(generating ? j : i);
      }
    }
    close_gap(i, j);
    return std::fill_n(out, draft.size() - i, kKeep);
  }

 private:
  Lcs lcs_;
  std::vector<std::int32_t> reversed_;
};

}  // namespace

void align_batch(const Ragged<std::int32_t>& drafts, const Ragged<std::int32_t>& revisions,
                 Ragged<std::uint8_t>& actions, Job& job) {
  // Each pair writes into room for its longest possible script.
  const std::size_t count = drafts.size(), room = drafts.values.size() + revisions.values.size();
  std::vector<std::uint8_t> scripts(room);
  std::vector<std::uint8_t*> ends(count);
  const auto start = [&](std::size_t i) {
    return scripts.data() + drafts.offsets[i] + revisions.offsets[i];
  };
  parallel_for(job, count, 1 + kTokensPerGrain * count / (room + 1), [&] {
    return [&, align = Aligner()](std::size_t i) mutable {
      ends[i] = align(drafts[i], revisions[i], start(i));
    };
  });
  for (std::size_t i = 0; i < count; ++i) actions.push_row({start(i), ends[i]});
}

}  // namespace factsum
