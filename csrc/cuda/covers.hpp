// A document's covers, laid out for the GPU in one relocatable piece.
#pragma once

#include "cuda/kernels/sets.hpp"
#include "rouge/coverage.hpp"

namespace factsum::cuda {

class PackedCovers {
 public:
  PackedCovers() = default;
  // `sizes` is sorted, and they make fewer than 2^63 sets.
  PackedCovers(const Coverage& coverage, std::span<const std::int32_t> sizes);

  std::uint64_t sets() const { return shape_.width > 0 ? words_[0] : 0; }
  std::span<const std::uint64_t> words() const { return words_; }

  // The tables, in a copy of words() that starts at `base`.
  Covers at(const std::uint64_t* base) const;

 private:
  template <class T>
  std::size_t append(const std::vector<T>& table);

  Covers shape_{};  // without its pointers
  std::vector<std::uint64_t> words_;
  std::size_t bits_, counts_, sentences_, bridges_, limits_, single_tokens_, repeat_tokens_;
};

}  // namespace factsum::cuda
