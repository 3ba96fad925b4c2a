// The best sets of many documents. `Scan` leaves a sorted run for each slice of a document's ranks,
// and rounds of `Merge` join a document's runs, keeping the best `top`.
#pragma once

#include "cuda/kernels/sets.hpp"

namespace factsum::cuda {

struct Scored {
  double score;
  std::uint64_t rank;

  // Best first; equal scores are in lexicographic order.
  FACTSUM_PORTABLE bool operator<(const Scored& other) const {
    return score != other.score ? score > other.score : rank < other.rank;
  }
};

struct Slice {
  std::uint64_t first, last;  // ranks
  std::size_t offset;         // of its run
  std::size_t result;         // the offset of its document's merged run
  std::size_t top;
  double floor;  // the score that a set must beat, given the document's earlier launches
  std::int32_t document;
  std::int32_t place, siblings;  // among its document's slices in this launch
};

// A block takes a slice, and each thread unranks and scores its own sets.
struct Scan {
  static constexpr int kRound = 4;  // sets a thread between barriers
  static constexpr int kResident = 4;
  static constexpr int kWidestHeld = 8;

  // A slice may be longer than two rounds only if its `top` is at most one.
  static constexpr std::size_t round_of(std::size_t threads) { return kRound * threads; }

  struct Shared {
    Scored found[2 * kRound * kMostThreads];
    Covers covers;
    std::uint32_t count;
  };

  const Covers* documents;
  const Slice* slices;
  std::int32_t* members;  // for sets too large for registers: `widest` for each thread
  std::size_t widest;
  Scored* runs;
  std::uint32_t* lengths;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Shared& shared) const {
    const Slice& slice = slices[block.index()];
    if (block.thread() == 0) shared.covers = documents[slice.document], shared.count = 0;
    block.sync();
    const int width = shared.covers.width;
    if (width <= 3) return scan<3>(block, shared, slice);
    if (width <= 5) return scan<5>(block, shared, slice);
    if (width <= kWidestHeld) return scan<kWidestHeld>(block, shared, slice);
    scan<0>(block, shared, slice);
  }

 private:
  template <int kWidth, class Block>
  FACTSUM_DEVICE void scan(Block& block, Shared& shared, const Slice& slice) const {
    constexpr std::uint32_t kSets = round_of(Block::kThreads);
    std::int32_t* own = members + block.index() * widest * Block::kThreads;
    SetScorer<kWidth> scorer(shared.covers, kWidth ? nullptr : own + block.thread(),
                             Block::kThreads);
    double floor = slice.floor;
    std::uint32_t count = 0;
    for (std::uint64_t first = slice.first; first < slice.last; first += kSets) {
      const std::uint64_t last = std::min(first + kSets, slice.last);
      FACTSUM_ROLLED
      for (std::uint64_t rank = first + block.thread(); rank < last; rank += Block::kThreads) {
        // An equal score loses to the sets that made the floor, which have lower ranks.
        if (const double score = scorer.score(rank); score > floor)
          shared.found[block.fetch_add(shared.count, 1)] = {score, rank};
      }
      block.sync();
      count = shared.count;
      block.sync();
      if (count <= kSets && last < slice.last) continue;
      sort(block, shared.found, count);
      if (count >= slice.top) count = slice.top, floor = shared.found[count - 1].score;
      if (block.thread() == 0) shared.count = count;
      block.sync();
    }
    for (std::uint32_t i = block.thread(); i < count; i += Block::kThreads)
      runs[slice.offset + i] = shared.found[i];
    if (block.thread() == 0) lengths[block.index()] = count;
  }

  // Batcher's bitonic network with every comparison ascending, so that any count works unpadded.
  template <class Block>
  FACTSUM_DEVICE static void sort(Block& block, Scored* items, std::uint32_t count) {
    for (std::uint32_t half = 1; half < count; half *= 2) {
      for (std::uint32_t gap = half; gap > 0; gap /= 2) {
        for (std::uint32_t pair = block.thread();; pair += Block::kThreads) {
          const std::uint32_t i = 2 * pair - (pair & (gap - 1));
          const std::uint32_t j = i ^ (gap == half ? 2 * half - 1 : gap);
          if (i >= count) break;
          if (j >= count) continue;
          if (const Scored a = items[i], b = items[j]; b < a) items[i] = b, items[j] = a;
        }
        block.sync();
      }
    }
  }
};

// Joins the runs of the slices `step` apart. The blocks of both runs' slices share the work, and a
// thread finds an item's new place by a binary search in the other run.
struct Merge {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  const Slice* slices;
  std::int32_t step;
  bool last;  // then each document's run goes to its `result`
  const Scored* runs;
  const std::uint32_t* lengths;
  Scored* merged;
  std::uint32_t* merged_lengths;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const Slice& slice = slices[block.index()];
    const std::int32_t within = slice.place % (2 * step);
    const std::int32_t sharing = std::min(2 * step, slice.siblings - (slice.place - within));
    const std::size_t left = block.index() - within, right = sharing > step ? left + step : left;
    const Scored *a = runs + slices[left].offset, *b = runs + slices[right].offset;
    const std::size_t a_size = lengths[left], b_size = sharing > step ? lengths[right] : 0;
    Scored* out = merged + (last ? slice.result : slices[left].offset);

    const std::size_t first = std::size_t(within) * Block::kThreads + block.thread();
    if (first == 0) merged_lengths[left] = std::min(a_size + b_size, slice.top);
    for (std::size_t at = first; at < a_size + b_size; at += sharing * Block::kThreads) {
      const bool in_a = at < a_size;
      const std::size_t own = in_a ? at : at - a_size;
      const Scored item = (in_a ? a : b)[own], *other = in_a ? b : a;
      std::size_t low = 0;
      for (std::size_t high = in_a ? b_size : a_size; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (other[middle] < item) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      if (own + low < slice.top) out[own + low] = item;
    }
  }
};

}  // namespace factsum::cuda
