#include "rouge/candidates.hpp"

#include <array>
#include <memory>
#include <numeric>

#include "rouge/short_covers.hpp"

namespace factsum {
namespace {

constexpr double kSetsPerThread = 50000;
constexpr double kSetsPerDocument = 500;    // take about as long as reading it
constexpr std::int32_t kMostToCopy = 4096;  // sentences
constexpr std::size_t kCheckpointMask = (1 << 16) - 1;

// The order of `scores` from high to low, stable. Scores lie in [0, 1], so a radix sort on their
// leading 22 bits leaves only near neighbours to be put right.
std::vector<std::uint32_t> descending_order(const std::vector<double>& scores) {
  std::vector<std::uint32_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  const auto higher = [&](std::uint32_t a, std::uint32_t b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  };
  if (scores.size() <= 32) {  // counting each one's betters takes no branch
    for (std::size_t i = 0; i < scores.size(); ++i) {
      std::size_t place = 0;
      for (std::size_t other = 0; other < scores.size(); ++other) {
        // Scores are not negative, so their bits are in their order.
        place += std::bit_cast<Bits>(scores[other]) + (other < i) > std::bit_cast<Bits>(scores[i]);
      }
      order[place] = i;
    }
    return order;
  }
  if (scores.size() < 256) {
    std::sort(order.begin(), order.end(), higher);
    return order;
  }
  constexpr int kDigit = 11, kBuckets = 1 << kDigit;
  std::vector<std::uint32_t> keys(scores.size()), spare(scores.size());
  std::array<std::uint32_t, kBuckets> starts[2] = {};
  for (std::size_t i = 0; i < scores.size(); ++i) {
    keys[i] = static_cast<std::uint32_t>((1 - scores[i]) * (kBuckets * kBuckets - 1));
    ++starts[0][keys[i] % kBuckets], ++starts[1][keys[i] / kBuckets];
  }
  for (int pass = 0; pass < 2; ++pass) {
    std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0u);
    for (const auto i : order) spare[starts[pass][(keys[i] >> pass * kDigit) % kBuckets]++] = i;
    order.swap(spare);
  }
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (scores[order[i]] <= scores[order[i - 1]]) continue;
    std::size_t first = i, last = i + 1;
    while (first > 0 && keys[order[first - 1]] == keys[order[i]]) --first;
    while (last < order.size() && keys[order[last]] == keys[order[i]]) ++last;
    std::sort(order.begin() + first, order.begin() + last, higher);
    i = last - 1;
  }
  return order;
}

// Sorts candidates, keeping the order of equal ones, and discards all but the best `top`.
void keep_best(Candidates& found, std::size_t top) {
  const auto order = descending_order(found.scores);
  const std::size_t count = std::min(top, order.size()), width = found.width;
  Candidates best{width, std::vector<std::int32_t>(count * width), std::vector<double>(count)};
  const auto gather = [&](auto width) {
    for (std::size_t i = 0; i < count; ++i) {
      best.scores[i] = found.scores[order[i]];
      std::memcpy(&best.members[i * width], &found.members[order[i] * width],
                  width * sizeof(std::int32_t));
    }
  };
  width == 3 ? gather(std::integral_constant<std::size_t, 3>()) : gather(width);
  found = std::move(best);
}

// Restricts a walk to the sets whose first member lies in [first, last).
template <class Covers>
struct Slice {
  Covers covers;
  std::int32_t first, last;

  bool extend(std::size_t depth, std::int32_t item) {
    return (depth > 0 || (first <= item && item < last)) && covers.extend(depth, item);
  }
};

// Puts the slice's sets into `found`, leaving out those that cannot be among the best `top`.
template <class Covers>
void collect(Slice<Covers>& slice, std::int32_t count, std::span<const std::int32_t> sizes,
             std::size_t top, Candidates& found, Job& job) {
  const std::size_t width = found.width;
  double floor = -1;
  std::size_t visited = 0, held = 0;
  const auto resize = [&](std::size_t size) {
    found.scores.resize(size), found.members.resize(size * width, -1);
  };
  walk_subsets(count, sizes, slice, [&](Subset members) {
    if ((++visited & kCheckpointMask) == 0) job.checkpoint();
    const double score = slice.covers.score(members.size());
    if (score <= floor) return;
    if (held == found.scores.size())
      resize(std::min(held + 1024, std::max(held + 1, found.scores.capacity())));
    found.scores[held] = score;
    std::int32_t* const row = &found.members[held * width];
    for (std::size_t k = 0; k < members.size(); ++k) row[k] = members[k];
    if (++held >= 2 * top + 1024) {
      resize(held);
      keep_best(found, top);
      held = top, floor = found.scores.back();
    }
  });
  resize(held);
}

template <class Covers>
Candidates enumerate_with(const Coverage& coverage, std::span<const std::int32_t> sizes,
                          std::size_t top, Job& job, bool alone) {
  const std::int32_t count = coverage.size();
  Candidates found;
  for (const auto size : sizes) found.width = size <= count ? size : found.width;
  if (found.width == 0 || top == 0) return found;

  const double sets = count_sets(count, sizes);
  const std::size_t expected = std::min(sets + 1, 2.0 * top + 1024);
  found.scores.reserve(expected);
  found.members.reserve(expected * found.width);
  if (!alone || job.threads() == 1 || sets < 2 * kSetsPerThread) {
    Slice<Covers> all{{coverage, found.width}, 0, count};
    collect(all, count, sizes, top, found, job);
  } else {
    std::vector<Candidates> parts(count, Candidates{found.width, {}, {}});
    parallel_for(job, count, 1, [&] {
      // A thread reads its own copy. The original's small tables share cache lines with what the
      // calling thread writes for every set.
      auto own = count <= kMostToCopy ? std::make_shared<Coverage>(coverage) : nullptr;
      return [&, own, slice = Slice<Covers>{{own ? *own : coverage, found.width}, 0, 0}](
                 std::int32_t first) mutable {
        slice.first = first, slice.last = first + 1;
        collect(slice, count, sizes, top, parts[first], job);
      };
    });
    for (Candidates& part : parts) {
      found.scores.insert(found.scores.end(), part.scores.begin(), part.scores.end());
      found.members.insert(found.members.end(), part.members.begin(), part.members.end());
      part = {};
    }
  }
  keep_best(found, top);
  return found;
}

}  // namespace

Candidates enumerate_candidates(const Coverage& coverage, std::span<const std::int32_t> sizes,
                                std::size_t top, Job& job, bool alone) {
  const auto enumerate =
      ShortCovers::fits(coverage) ? enumerate_with<ShortCovers> : enumerate_with<CoverStack>;
  return enumerate(coverage, sizes, top, job, alone);
}

std::vector<Candidates> enumerate_batch(std::span<const Enumeration> requests, Job& job) {
  std::vector<Candidates> all(requests.size());
  const auto enumerate = [&](std::size_t d, Coverage::Reader& reader, Coverage& coverage,
                             bool alone) {
    const auto& [sentences, reference, sizes, top] = requests[d];
    coverage.assign(sentences, reference, reader);
    all[d] = enumerate_candidates(coverage, sizes, top, job, alone);
  };
  // Threads take whole documents, except those so large that the others would wait for them.
  std::vector<double> work;
  for (const auto& request : requests)
    work.push_back(count_sets(request.sentences.size(), request.sizes) + kSetsPerDocument);
  const double total = std::reduce(work.begin(), work.end());
  const double large = std::max(total / (4 * job.threads()), 2 * kSetsPerThread);
  const std::size_t grain = 1 + kSetsPerThread * requests.size() / (4 * total + 1);
  parallel_for(job, requests.size(), grain, [&] {
    return [&, reader = Coverage::Reader(job), coverage = Coverage()](std::size_t d) mutable {
      if (work[d] < large) enumerate(d, reader, coverage, false);
    };
  });
  for (std::size_t d = 0; d < requests.size(); ++d) {
    if (work[d] < large) continue;
    Coverage::Reader reader(job);
    Coverage coverage;
    enumerate(d, reader, coverage, true);
  }
  return all;
}

}  // namespace factsum
