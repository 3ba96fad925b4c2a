#include "rouge/candidates.hpp"

#include <memory>
#include <numeric>
#include <utility>

#include "rouge/short_covers.hpp"

namespace factsum {
namespace {

constexpr double kSetsPerThread = 50000;
constexpr double kSetsPerDocument = 500;    // take about as long as reading it
constexpr std::int32_t kMostToCopy = 4096;  // sentences
constexpr std::size_t kSetsPerCheckpoint = 1 << 16;

// Restricts a walk to the sets whose first member lies in [first, last).
template <class Covers>
struct Slice {
  Covers covers;
  std::int32_t first, last;

  bool extend(std::size_t depth, std::int32_t item) {
    return (depth > 0 || (first <= item && item < last)) && covers.extend(depth, item);
  }
};

// The slice's sets go to `best`. Nearly all are of the largest size, so the walk stops one short of
// that, and scores each prefix's last members in one loop.
template <class Covers>
void collect(Slice<Covers>& slice, std::int32_t count, std::span<const std::int32_t> sizes,
             Ranking& best, Job& job) {
  const std::int32_t width = best.width();
  std::vector<std::int32_t> walked(sizes.begin(), std::ranges::lower_bound(sizes, width));
  const bool prefixes_count = width == 1 || (!walked.empty() && walked.back() == width - 1);
  if (width == 1 || !prefixes_count) walked.push_back(std::max(width - 1, 1));
  std::size_t work = 0;
  walk_subsets(count, walked, slice, [&](Subset members) {
    const std::int32_t size = members.size(), next = members.back() + 1;
    if (size + 1 < width || prefixes_count) best.add(members, slice.covers.score(size));
    if (size + 1 == width) {
      best.add_each(members, next, count,
                    [&](std::span<double> scores) { slice.covers.score_each(size, next, scores); });
      work += count - next;
    }
    if (++work >= kSetsPerCheckpoint) work = 0, job.checkpoint();
  });
}

template <class Covers>
Candidates enumerate_with(const Coverage& coverage, std::span<const std::int32_t> sizes,
                          std::size_t top, Ranking& best, Job& job, bool alone) {
  const std::int32_t count = coverage.size();
  std::size_t width = 0;
  for (const auto size : sizes) width = size <= count ? size : width;
  if (width == 0 || top == 0) return {width, {}, {}};

  const double sets = count_sets(count, sizes);
  best.start(width, top, sets);
  if (!alone || job.threads() == 1 || sets < 2 * kSetsPerThread) {
    Slice<Covers> all{{coverage, width}, 0, count};
    collect(all, count, sizes, best, job);
    return best.sorted();
  }
  std::vector<Candidates> parts(count);
  parallel_for(job, count, 1, [&] {
    // A thread reads its own copy. The original's small tables share cache lines with what the
    // calling thread writes for every set.
    auto own = count <= kMostToCopy ? std::make_shared<Coverage>(coverage) : nullptr;
    return [&, own, slice = Slice<Covers>{{own ? *own : coverage, width}, 0, 0},
            part = Ranking()](std::int32_t first) mutable {
      slice.first = first, slice.last = first + 1;
      part.start(width, top, 0);
      collect(slice, count, sizes, part, job);
      parts[first] = part.kept();
    };
  });
  for (Candidates& part : parts) best.add_all(std::exchange(part, {}));
  return best.sorted();
}

Candidates enumerate_into(Ranking& best, const Coverage& coverage,
                          std::span<const std::int32_t> sizes, std::size_t top, Job& job,
                          bool alone) {
  const auto enumerate =
      ShortCovers::fits(coverage) ? enumerate_with<ShortCovers> : enumerate_with<CoverStack>;
  return enumerate(coverage, sizes, top, best, job, alone);
}

// What one thread keeps from document to document.
struct Workspace {
  explicit Workspace(Job& job) : reader(job) {}

  Coverage::Reader reader;
  Coverage coverage;
  Ranking best;
};

}  // namespace

Candidates enumerate_candidates(const Coverage& coverage, std::span<const std::int32_t> sizes,
                                std::size_t top, Job& job) {
  Ranking best;
  return enumerate_into(best, coverage, sizes, top, job, true);
}

std::vector<Candidates> enumerate_batch(std::span<const Enumeration> requests, Job& job) {
  std::vector<Candidates> all(requests.size());
  const auto enumerate = [&](std::size_t d, Workspace& own, bool alone) {
    const auto& [sentences, reference, sizes, top] = requests[d];
    if (d + 1 < requests.size()) prefetch_start(requests[d + 1].reference.data());
    own.coverage.assign(sentences, reference, own.reader);
    all[d] = enumerate_into(own.best, own.coverage, sizes, top, job, alone);
  };
  // Threads take whole documents, except those so large that the others would wait for them.
  std::vector<double> work;
  for (const auto& request : requests)
    work.push_back(count_sets(request.sentences.size(), request.sizes) + kSetsPerDocument);
  const double total = std::reduce(work.begin(), work.end());
  const double large = std::max(total / (4 * job.threads()), 2 * kSetsPerThread);
  const std::size_t grain = 1 + kSetsPerThread * requests.size() / (4 * total + 1);
  parallel_for(job, requests.size(), grain, [&] {
    return [&, own = Workspace(job)](std::size_t d) mutable {
      if (work[d] < large) enumerate(d, own, false);
    };
  });
  for (std::size_t d = 0; d < requests.size(); ++d) {
    if (work[d] < large) continue;
    Workspace own(job);
    enumerate(d, own, true);
  }
  return all;
}

}  // namespace factsum
