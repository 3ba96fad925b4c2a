// Storage for the networks: aligned to cache lines, and not zeroed by resize().
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace factsum::nn {

template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class U>
  LineAllocator(const LineAllocator<U>&) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), kLine)); }
  void deallocate(T* memory, std::size_t) { ::operator delete(memory, kLine); }
  void construct(T*) {}
  void construct(T* at, const T& value) { *at = value; }
  bool operator==(const LineAllocator&) const = default;
};

template <class T>
using Buffer = std::vector<T, LineAllocator<T>>;

// A stride for rows of `columns` floats. An odd number of cache lines spreads a column over all the
// cache's sets.
constexpr std::size_t spread(std::size_t columns) { return ((columns + 15) / 16 | 1) * 16; }

// A row-major matrix. reshape() leaves the contents unspecified, unless it only drops rows.
class Matrix {
 public:
  void reshape(std::size_t rows, std::size_t columns) {
    rows_ = rows, columns_ = columns;
    if (values_.size() >= size()) return;
    values_.clear();
    values_.resize(size());
  }

  void zero(std::size_t rows, std::size_t columns) {
    rows_ = rows, columns_ = columns;
    values_.assign(size(), 0);
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t size() const { return rows_ * columns_; }
  float* operator[](std::size_t row) { return values_.data() + row * columns_; }
  const float* operator[](std::size_t row) const { return values_.data() + row * columns_; }

 private:
  Buffer<float> values_;
  std::size_t rows_ = 0, columns_ = 0;
};

}  // namespace factsum::nn
