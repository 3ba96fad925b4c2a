// Bit-parallel alignment against the tie rule on a full table.
#include "lcs/align.hpp"

#include "check.hpp"

using namespace factsum;
using Ids = std::span<const std::int32_t>;

static std::vector<std::uint8_t> plain_actions(Ids a, Ids b) {
  std::vector<std::vector<int>> rest(a.size() + 1, std::vector<int>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;) {
      rest[i][j] = a[i] == b[j] ? rest[i + 1][j + 1] + 1 : std::max(rest[i + 1][j], rest[i][j + 1]);
    }
  }
  std::vector<std::uint8_t> actions;
  for (std::size_t i = 0, j = 0, drops = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      actions.push_back(kKeep);
      ++i, ++j, drops = 0;
    } else if (i < a.size() && rest[i + 1][j] == rest[i][j]) {
      actions.push_back(kDrop);
      ++i, ++drops;
    } else {
      actions.insert(actions.end() - drops, kGen);
      ++j;
    }
  }
  return actions;
}

// The input is up to three pairs, divided by the byte 255; they share one aligner.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<std::int32_t> parts[6];
  for (std::size_t i = 0, part = 0; i < size && part < 6; ++i) {
    data[i] == 255 ? void(++part) : parts[part].push_back(data[i]);
  }
  Ragged<std::int32_t> drafts, revisions;
  for (int pair = 0; pair < 3; ++pair) {
    drafts.push_row(parts[2 * pair]);
    revisions.push_row(parts[2 * pair + 1]);
  }
  Job job(1);
  Ragged<std::uint8_t> actions;
  align_batch(drafts, revisions, actions, job);
  for (int pair = 0; pair < 3; ++pair) {
    check(std::ranges::equal(actions[pair], plain_actions(drafts[pair], revisions[pair])),
          "actions agree");
  }
  return 0;
}
