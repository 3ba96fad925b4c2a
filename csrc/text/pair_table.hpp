// Numbers pairs of integers densely, which turns bigrams (and longer n-grams) into ids.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace factsum {

class PairTable {
 public:
  // Empties the table and makes room for `capacity` pairs.
  void reset(std::size_t capacity) {
    const int bits = std::bit_width(capacity * 4 + 1);
    slots_.resize(std::size_t{1} << bits);
    std::memset(static_cast<void*>(slots_.data()), 0, slots_.size() * sizeof(Slot));
    shift_ = 64 - bits;
    size_ = 0;
  }

  // The pair's id, counting from 1.
  std::int32_t add(std::int32_t first, std::int32_t second) {
    const std::uint64_t key = pack(first, second);
    Slot& slot = slots_[locate(key)];
    const bool added = slot.id == 0;
    size_ += added;
    slot = {key, slot.id + added * size_};
    return slot.id;
  }

  // The pair's id, or 0 if it was never added.
  std::int32_t find(std::int32_t first, std::int32_t second) const {
    return slots_[locate(pack(first, second))].id;
  }

  std::int32_t size() const { return size_; }

 private:
  struct Slot {
    std::uint64_t key = 0;  // of no pair, because none is negative
    std::int32_t id = 0;
  };

  static std::uint64_t pack(std::uint32_t first, std::uint32_t second) {
    return ~(std::uint64_t{first} << 32 | second);
  }

  std::size_t locate(std::uint64_t key) const {
    std::size_t at = (key * 0x9e3779b97f4a7c15ull) >> shift_;
    // One test for "free or the same", because which of the two it is cannot be predicted.
    while (std::min(slots_[at].key, slots_[at].key ^ key) != 0) [[unlikely]]
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  std::vector<Slot> slots_;
  int shift_ = 0;
  std::int32_t size_ = 0;
};

}  // namespace factsum
