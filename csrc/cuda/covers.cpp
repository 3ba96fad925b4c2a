#include "cuda/covers.hpp"

#include <cstring>
#include <map>

namespace factsum::cuda {
namespace {

std::vector<std::uint64_t> rank_table(std::size_t count, std::size_t width,
                                      std::span<const std::int32_t> sizes) {
  std::vector<std::uint64_t> table(width * (count + 1));
  for (std::size_t d = width; d-- > 0;) {
    std::uint64_t *row = &table[d * (count + 1)], sets = 0;
    row[count] = std::ranges::binary_search(sizes, std::int32_t(d + 1));
    for (std::size_t i = count; i-- > d;) {
      const bool extends = d + 1 < width && i + 1 < count;
      row[i] = sets += row[count] + (extends ? row[count + 1 + i + 1] : 0);
    }
  }
  return table;
}

// From [sentence][entry] to [entry][sentence], with a blank sentence added.
template <class T>
std::vector<T> transposed(const std::vector<T>& table, std::size_t count, std::size_t entries) {
  std::vector<T> result(entries * (count + 1));
  for (std::size_t s = 0; s < count; ++s) {
    for (std::size_t e = 0; e < entries; ++e) result[e * (count + 1) + s] = table[s * entries + e];
  }
  return result;
}

}  // namespace

PackedCovers::PackedCovers(const Coverage& coverage, std::span<const std::int32_t> sizes) {
  const std::int32_t count = coverage.size();
  for (const auto size : sizes) shape_.width = size <= count ? size : shape_.width;
  shape_.ranks.sentences = count;
  shape_.words = coverage.words_;
  shape_.repeats = coverage.limits_.size();
  shape_.repeated_unigrams = coverage.repeated_unigrams_;
  shape_.reference_length = coverage.reference_length_;

  std::vector<Token> firsts = coverage.first_;
  std::ranges::sort(firsts);
  firsts.erase(std::unique(firsts.begin(), firsts.end()), firsts.end());
  std::vector<Bridge> bridges;
  std::map<Token, std::pair<std::int32_t, std::int32_t>> listed;  // by a sentence's last token
  std::vector<Sentence> sentences(count + 1);
  for (std::int32_t s = 0; s < count; ++s) {
    const Token last = coverage.sentences_.last[s];
    const auto [range, added] = listed.try_emplace(last, bridges.size(), bridges.size());
    for (std::size_t f = 0; added && last != 0 && f < firsts.size(); ++f) {
      const auto id = coverage.bigram_ids_.find(last, firsts[f]);
      if (id == 0) continue;
      const auto [index, repeated] = coverage.bigram_places_[id];
      bridges.push_back({firsts[f], index, repeated});
      ++range->second.second;
    }
    sentences[s] = {std::int32_t(coverage.length(s)), coverage.first_[s], range->second.first,
                    range->second.second};
  }

  words_ = rank_table(count, shape_.width, sizes);
  bits_ = append(transposed(coverage.sentences_.bits, count, 3 * shape_.words));
  counts_ = append(transposed(coverage.sentences_.counts, count, shape_.repeats));
  sentences_ = append(sentences);
  bridges_ = append(bridges);
  limits_ = append(coverage.limits_);
  single_tokens_ = append(coverage.single_tokens_);
  repeat_tokens_ = append(coverage.repeat_tokens_);
}

template <class T>
std::size_t PackedCovers::append(const std::vector<T>& table) {
  const std::size_t start = words_.size(), bytes = table.size() * sizeof(T);
  words_.resize(start + (bytes + 7) / 8);
  if (bytes > 0) std::memcpy(&words_[start], table.data(), bytes);
  return start;
}

Covers PackedCovers::at(const std::uint64_t* base) const {
  Covers covers = shape_;
  covers.ranks.table = base;
  covers.bits = base + bits_;
  covers.counts = reinterpret_cast<const std::int32_t*>(base + counts_);
  covers.sentences = reinterpret_cast<const Sentence*>(base + sentences_);
  covers.bridges = reinterpret_cast<const Bridge*>(base + bridges_);
  covers.limits = reinterpret_cast<const std::int32_t*>(base + limits_);
  covers.single_tokens = base + single_tokens_;
  covers.repeat_tokens = base + repeat_tokens_;
  return covers;
}

}  // namespace factsum::cuda
