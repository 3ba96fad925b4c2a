// A hash table from words to integers, for interning.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace factsum {

static_assert(std::endian::native == std::endian::little);

class WordTable {
 public:
  // A word must be followed by this many readable bytes: keys are loaded whole, then masked.
  static constexpr std::size_t kPadding = 12;

  // The value of a non-empty word without NUL bytes; `make()` gives it the first time.
  template <class Make>
  std::int32_t get(std::string_view word, Make make) {
    if (word.size() > kPadding) [[unlikely]] {
      const auto [entry, added] = long_words_.try_emplace(std::string(word));
      if (added) entry->second = make();
      return entry->second;
    }
    Slot key = key_of(word);
    Slot& slot = slots_[locate(key)];
    if (slot.head != 0) [[likely]]
      return slot.value;
    key.value = make();
    slot = key;
    if (++used_ * 2 > slots_.size()) grow();
    return key.value;
  }

  // The word's value, or 0 if it has none.
  std::int32_t find(std::string_view word) const {
    if (word.size() <= kPadding) return slots_[locate(key_of(word))].value;
    const auto entry = long_words_.find(std::string(word));
    return entry == long_words_.end() ? 0 : entry->second;
  }

  void clear() {
    if (size() == 0) return;
    slots_.resize(1 << kFirstBits);
    std::memset(static_cast<void*>(slots_.data()), 0, sizeof(Slot) << kFirstBits);
    shift_ = 64 - kFirstBits, used_ = 0;
    if (!long_words_.empty()) long_words_ = {};
  }

  std::size_t size() const { return used_ + long_words_.size(); }

 private:
  static constexpr int kFirstBits = 7;

  struct Slot {
    std::uint64_t head = 0;  // 0 marks a free slot
    std::uint32_t tail = 0;
    std::int32_t value = 0;
  };

  static constexpr std::uint64_t kLowBytes[] = {
      0,     0xff,  0xffff, 0xffffff, 0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff,
      ~0ull, ~0ull, ~0ull,  ~0ull,    ~0ull};

  static Slot key_of(std::string_view word) {
    Slot key;
    std::memcpy(&key.head, word.data(), 8);
    std::memcpy(&key.tail, word.data() + 8, 4);
    key.head &= kLowBytes[word.size()];
    key.tail &= kLowBytes[word.size() < 8 ? 0 : word.size() - 8];
    return key;
  }

  std::size_t locate(const Slot& key) const {
    std::size_t at =
        ((key.head + key.tail * 0xff51afd7ed558ccdull) * 0x9e3779b97f4a7c15ull) >> shift_;
    while (std::min(slots_[at].head, (slots_[at].head ^ key.head) | (slots_[at].tail ^ key.tail))) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }

  void grow() {
    std::vector<Slot> old(slots_.size() * 4);
    old.swap(slots_);
    shift_ -= 2;
    for (const Slot& slot : old) {
      if (slot.head != 0) slots_[locate(slot)] = slot;
    }
  }

  int shift_ = 64 - kFirstBits;
  std::vector<Slot> slots_ = std::vector<Slot>(1 << kFirstBits);
  std::size_t used_ = 0;
  std::unordered_map<std::string, std::int32_t> long_words_;
};

}  // namespace factsum
