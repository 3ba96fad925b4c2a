#include "rouge/ranking.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>

namespace factsum {
namespace {

constexpr std::size_t kSlack = 1024;  // sets held beyond twice the number wanted

std::uint32_t place_of(std::uint64_t entry) { return std::uint32_t(entry); }

// Calls `work(width)`. The usual width is passed as a constant, so that its loops unroll.
template <class Work>
void with_width(std::size_t width, Work work) {
  width == 3 ? work(std::integral_constant<std::size_t, 3>()) : work(width);
}

}  // namespace

void Ranking::start(std::size_t width, std::size_t top, double expected) {
  width_ = width, top_ = top, most_ = 2 * top + kSlack, held_ = 0, floor_ = -1;
  scores_.resize(std::max<std::size_t>(scores_.size(), std::min<double>(expected, most_)));
  members_.resize(scores_.size() * width);
}

void Ranking::prune_or_grow(std::size_t count) {
  if (held_ >= most_) {
    const Candidates best = sorted();
    std::ranges::copy(best.scores, scores_.begin());
    std::ranges::copy(best.members, members_.begin());
    held_ = top_, floor_ = best.scores.back();
  }
  if (held_ + count <= scores_.size()) return;
  scores_.resize(held_ + count + kSlack);
  members_.resize(scores_.size() * width_);
}

void Ranking::keep_each(Subset prefix, std::int32_t first, std::size_t count) {
  with_width(width_, [&, floor = floor_](auto width) {
    double *const scores = scores_.data() + held_, *kept = scores;
    std::int32_t* row = members_.data() + held_ * width;
    for (std::size_t i = 0; i < count; ++i) {
      if (scores[i] <= floor) continue;
      *kept++ = scores[i];
      std::memcpy(row, prefix.data(), (width - 1) * sizeof *row);
      row[width - 1] = first + i;
      row += width;
    }
    held_ += kept - scores;
  });
}

void Ranking::add_all(const Candidates& others) {
  for (std::size_t i = 0; i < others.scores.size(); ++i)
    add({&others.members[i * width_], width_}, others.scores[i]);
}

// A radix sort on the scores' leading 22 bits leaves only near neighbours to be put right.
void Ranking::sort_order() {
  const std::size_t count = held_;
  const double* const scores = scores_.data();
  if (order_.size() < count) order_.resize(count);
  std::uint64_t* const order = order_.data();
  const auto higher = [=](std::uint32_t a, std::uint32_t b) {
    return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
  };
  if (count <= 32) {  // counting each one's betters takes no branch
    // Scores are not negative, so their bits are in their order.
    const auto bits = [=](std::size_t i) { return std::bit_cast<std::uint64_t>(scores[i]); };
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t place = 0;
      for (std::size_t other = 0; other < count; ++other)
        place += bits(other) + (other < i) > bits(i);
      order[place] = i;
    }
    return;
  }
  if (count < 256) {
    std::iota(order, order + count, 0);
    return std::sort(order, order + count, higher);
  }

  constexpr int kDigit = 11, kBuckets = 1 << kDigit;
  if (spare_.size() < count) spare_.resize(count);
  std::uint64_t* const spare = spare_.data();
  std::array<std::uint32_t, kBuckets> low = {}, high = {};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t key = std::uint32_t((1 - scores[i]) * (kBuckets * kBuckets - 1));
    order[i] = key << 32 | i;
    ++low[key % kBuckets], ++high[key / kBuckets];
  }
  std::exclusive_scan(low.begin(), low.end(), low.begin(), 0u);
  std::exclusive_scan(high.begin(), high.end(), high.begin(), 0u);
  for (std::size_t i = 0; i < count; ++i) spare[low[(order[i] >> 32) % kBuckets]++] = order[i];
  for (std::size_t i = 0; i < count; ++i) order[high[spare[i] >> (32 + kDigit)]++] = spare[i];

  for (std::size_t i = 1; i < count; ++i) {
    if (scores[place_of(order[i])] <= scores[place_of(order[i - 1])]) continue;
    const auto near = [&](std::size_t other) { return order[other] >> 32 == order[i] >> 32; };
    std::size_t first = i, last = i + 1;
    while (first > 0 && near(first - 1)) --first;
    while (last < count && near(last)) ++last;
    std::sort(order + first, order + last, higher);
    i = last - 1;
  }
}

Candidates Ranking::sorted() {
  sort_order();
  const std::size_t count = std::min(top_, held_);
  Candidates best{width_, std::vector<std::int32_t>(count * width_), std::vector<double>(count)};
  with_width(width_, [&](auto width) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t place = place_of(order_[i]);
      best.scores[i] = scores_[place];
      std::memcpy(&best.members[i * width], &members_[place * width], width * sizeof(std::int32_t));
    }
  });
  return best;
}

Candidates Ranking::kept() {
  if (held_ > top_) return sorted();
  return {width_,
          {members_.begin(), members_.begin() + held_ * width_},
          {scores_.begin(), scores_.begin() + held_}};
}

}  // namespace factsum
