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
    const auto [draft_rest, revision_rest] = std::ranges::mismatch(draft, revision);
    out = std::fill_n(out, draft_rest - draft.begin(), kKeep);

    // Lcs walks backwards, so it gets both sequences reversed.
    draft_.assign(draft.rbegin(), std::make_reverse_iterator(draft_rest));
    revision_.assign(revision.rbegin(), std::make_reverse_iterator(revision_rest));
    std::size_t draft_left = draft_.size(), revision_left = revision_.size();
    const auto close_gap = [&](std::size_t i, std::size_t j) {
      for (; revision_left > j; --revision_left) *out++ = kGen;
      for (; draft_left > i; --draft_left) *out++ = kDrop;
    };
    if (draft_left > 0 && revision_left > 0) {
      lcs_.set_pattern(draft_, 1 + std::max(std::ranges::max(draft_), std::ranges::max(revision_)));
      lcs_.trace(revision_, [&](std::size_t i, std::size_t j) {
        close_gap(i + 1, j + 1);
        *out++ = kKeep;
        --draft_left, --revision_left;
      });
    }
    close_gap(0, 0);
    return out;
  }

 private:
  Lcs lcs_;
  std::vector<std::int32_t> draft_, revision_;
};

}  // namespace

Ragged<std::uint8_t> align_batch(const Ragged<std::int32_t>& drafts,
                                 const Ragged<std::int32_t>& revisions, Job& job) {
  // Each pair writes into room for its longest possible script; the gaps are closed afterwards.
  const std::size_t count = drafts.size(), room = drafts.values.size() + revisions.values.size();
  Ragged<std::uint8_t> actions;
  actions.values.resize(room);
  actions.offsets.resize(count + 1);
  const auto start = [&](std::size_t i) {
    return actions.values.data() + drafts.offsets[i] + revisions.offsets[i];
  };
  parallel_for(job, count, 1 + kTokensPerGrain * count / (room + 1), [&] {
    return [&, align = Aligner()](std::size_t i) mutable {
      actions.offsets[i + 1] = align(drafts[i], revisions[i], start(i)) - start(i);
    };
  });
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t* const target = actions.values.data() + actions.offsets[i];
    if (target != start(i)) std::copy_n(start(i), actions.offsets[i + 1], target);
    actions.offsets[i + 1] += actions.offsets[i];
  }
  actions.values.resize(actions.offsets.back());
  return actions;
}

}  // namespace factsum
