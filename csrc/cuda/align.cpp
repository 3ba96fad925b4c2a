#include "cuda/align.hpp"

#include "cuda/kernels/align.hpp"
#include "cuda/memory.hpp"
#include "lcs/lcs.hpp"

namespace factsum::cuda {
namespace {

std::size_t table_words(Difference::Ids draft, Difference::Ids revision) {
  const Difference pair(draft, revision);
  if (pair.n == 0 || pair.m == 0) return 0;
  std::int32_t largest = 0;
  for (std::size_t i = 0; i < pair.n; ++i) largest = std::max(largest, pair.draft[i]);
  for (std::size_t j = 0; j < pair.m; ++j) largest = std::max(largest, pair.revision[j]);
  check_table_size(std::max<std::size_t>(largest + 1, pair.m), words_for(pair.n));
  return Align::table_words(pair, largest + 1);
}

}  // namespace

void align_batch(Gpu& gpu, const Ragged<std::int32_t>& drafts,
                 const Ragged<std::int32_t>& revisions, Ragged<std::uint8_t>& actions, Job& job) {
  std::vector<std::size_t> tables(drafts.size());
  for (std::size_t i = 0; i < tables.size(); ++i) tables[i] = table_words(drafts[i], revisions[i]);
  const auto bytes = [&](std::size_t i) {
    return 5 * (drafts[i].size() + revisions[i].size()) + 8 * tables[i] + 32;
  };

  in_parts(gpu, job, drafts.size(), bytes, [&](std::size_t first, std::size_t last) {
    std::vector<Align::Pair> pairs(1);
    for (std::size_t i = first; i < last; ++i) {
      const auto [draft, revision, table] = pairs.back();
      pairs.push_back(
          {draft + drafts[i].size(), revision + revisions[i].size(), table + tables[i]});
    }
    const std::size_t count = last - first, room = pairs.back().draft + pairs.back().revision;
    Arrays arrays(gpu);
    const Align kernel{arrays.upload(drafts[first].data(), pairs.back().draft),
                       arrays.upload(revisions[first].data(), pairs.back().revision),
                       arrays.upload(pairs),
                       count,
                       arrays.make<Bits>(pairs.back().table),
                       arrays.make<std::uint8_t>(room),
                       arrays.make<std::uint32_t>(count)};
    gpu.launch(kernel, parts_of(count, gpu.properties().threads));
    const auto lengths = arrays.download(kernel.lengths, count);
    const auto scripts = arrays.download(kernel.scripts, room);
    for (std::size_t i = 0; i < count; ++i)
      actions.push_row({scripts.data() + pairs[i].draft + pairs[i].revision, lengths[i]});
  });
}

}  // namespace factsum::cuda
