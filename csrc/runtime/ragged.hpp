// Rows of different lengths in one flat array.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace factsum {

template <class T>
struct Ragged {
  std::vector<T> values;
  std::vector<std::int64_t> offsets{0};  // row i is values[offsets[i] : offsets[i + 1]]

  std::size_t size() const { return offsets.size() - 1; }

  std::span<const T> operator[](std::size_t row) const {
    return {values.data() + offsets[row], values.data() + offsets[row + 1]};
  }

  // Closes the row made of the values pushed since the last one.
  void end_row() { offsets.push_back(static_cast<std::int64_t>(values.size())); }

  void push_row(std::span<const T> row) {
    values.insert(values.end(), row.begin(), row.end());
    end_row();
  }

  void clear() {
    values.clear();
    offsets.resize(1);
  }
};

}  // namespace factsum
