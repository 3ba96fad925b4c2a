#include "cuda/align.hpp"

#include "cuda/kernels/align.hpp"
#include "cuda/memory.hpp"

namespace factsum::cuda {
namespace {

std::size_t table_size(const Difference& pair) {
  if (pair.n == 0 || pair.m == 0) return 0;
  std::int32_t largest = 0;
  for (std::size_t i = 0; i < pair.n; ++i) largest = std::max(largest, pair.draft[i]);
  for (std::size_t j = 0; j < pair.m; ++j) largest = std::max(largest, pair.revision[j]);
  check_table_size(std::max<std::size_t>(largest + 1, pair.m), words_for(pair.n));
  return AlignTable::size(pair, largest + 1);
}

// Lays the table of a pair, whose ids are on the GPU, into `size` words there.
AlignTable table_at(const Difference& pair, Bits* start, std::size_t size) {
  if (size == 0) return {pair.draft, pair.revision, pair.n, pair.m, 0, start, start, start};
  const std::size_t words = words_for(pair.n);
  Bits* const carries = start + size - AlignTable::tiles(pair.m);
  return {pair.draft, pair.revision, pair.n, pair.m, words, start, carries - pair.m * words,
          carries};
}

}  // namespace

void align_batch(Gpu& gpu, const Ragged<std::int32_t>& drafts,
                 const Ragged<std::int32_t>& revisions, Ragged<std::uint8_t>& actions, Job& job) {
  std::vector<Difference> differences;
  std::vector<std::size_t> tables{0};  // where each starts
  for (std::size_t i = 0; i < drafts.size(); ++i)
    tables.push_back(tables.back() + table_size(differences.emplace_back(drafts[i], revisions[i])));
  const auto bytes = [&](std::size_t i) {
    return 5 * (drafts[i].size() + revisions[i].size()) + 8 * (tables[i + 1] - tables[i]) +
           2 * sizeof(Align::Pair);
  };

  in_parts(gpu, job, drafts.size(), bytes, [&](std::size_t first, std::size_t last) {
    const auto before = [&](const auto& starts, std::size_t i) {
      return starts[i] - starts[first];
    };
    const auto script = [&](std::size_t i) {
      return before(drafts.offsets, i) + before(revisions.offsets, i);
    };
    Arrays arrays(gpu);
    const auto* old_ids = arrays.upload(drafts[first].data(), before(drafts.offsets, last));
    const auto* new_ids = arrays.upload(revisions[first].data(), before(revisions.offsets, last));
    auto* const words = arrays.make<Bits>(before(tables, last));
    auto* const scripts = arrays.make<std::uint8_t>(script(last));

    std::vector<Align::Pair> pairs;
    std::vector<AlignTable> large;
    std::size_t tallest = 0;
    for (std::size_t i = first; i < last; ++i) {
      Difference pair = differences[i];
      pair.draft = old_ids + before(drafts.offsets, i) + pair.prefix;
      pair.revision = new_ids + before(revisions.offsets, i) + pair.prefix;
      const std::size_t size = tables[i + 1] - tables[i];
      const AlignTable table = table_at(pair, words + before(tables, i), size);
      const bool spread = size > AlignTable::kMostForThread;
      pairs.push_back({pair, table, spread, scripts + script(i)});
      if (spread) large.push_back(table), tallest = std::max(tallest, table.words);
    }
    const Align kernel{arrays.upload(pairs), pairs.size(),
                       arrays.make<std::uint32_t>(pairs.size())};
    const std::size_t threads = gpu.properties().threads;
    for (AlignStripe stripe{arrays.upload(large), 0}; stripe.first_word < tallest;
         stripe.first_word += threads) {
      gpu.launch(stripe, large.size());
      gpu.finish();
      job.checkpoint();
    }
    gpu.launch(kernel, parts_of(pairs.size(), threads));
    const auto lengths = arrays.download(kernel.lengths, pairs.size());
    const auto written = arrays.download(scripts, script(last));
    for (std::size_t i = first; i < last; ++i)
      actions.push_row({written.data() + script(i), lengths[i - first]});
  });
}

}  // namespace factsum::cuda
