// Arrays on the GPU, and the splitting of work that does not fit there at once.
#pragma once

#include <vector>

#include "cuda/gpu.hpp"
#include "runtime/job.hpp"

namespace factsum::cuda {

// Owns arrays on the GPU, and frees them together.
class Arrays {
 public:
  explicit Arrays(Gpu& gpu) : gpu_(gpu) {}
  Arrays(const Arrays&) = delete;
  ~Arrays() {
    for (const auto& [memory, bytes] : owned_) gpu_.release(memory, bytes);
  }

  // Its contents are unspecified.
  template <class T>
  T* make(std::size_t count) {
    const std::size_t bytes = std::max<std::size_t>(count, 1) * sizeof(T);
    owned_.reserve(owned_.size() + 1);
    return static_cast<T*>(owned_.emplace_back(gpu_.allocate(bytes), bytes).first);
  }

  template <class T>
  T* upload(const T* values, std::size_t count) {
    T* array = make<T>(count);
    if (count > 0) gpu_.upload(array, values, count * sizeof(T));
    return array;
  }

  template <class T>
  T* upload(const std::vector<T>& values) {
    return upload(values.data(), values.size());
  }

  template <class T>
  std::vector<T> download(const T* array, std::size_t count) {
    std::vector<T> values(count);
    if (count > 0) gpu_.download(values.data(), array, count * sizeof(T));
    return values;
  }

 private:
  Gpu& gpu_;
  std::vector<std::pair<void*, std::size_t>> owned_;
};

// Calls `run(first, last)` on consecutive parts of `count` items, where item i weighs `bytes(i)`.
// A part that finds too little memory is tried again as smaller ones, so `run` must allocate before
// it changes anything.
template <class Bytes, class Run>
void in_parts(const Gpu& gpu, Job& job, std::size_t count, Bytes bytes, Run run) {
  std::size_t budget = gpu.properties().launch_bytes;
  for (std::size_t first = 0; first < count;) {
    job.checkpoint();
    std::size_t last = first + 1, total = bytes(first);
    for (std::size_t more; last < count && total + (more = bytes(last)) <= budget; ++last)
      total += more;
    try {
      run(first, last);
      first = last;
    } catch (const OutOfMemory&) {
      if (last == first + 1) throw;
      budget = total / 2;
    }
  }
}

constexpr std::size_t parts_of(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

}  // namespace factsum::cuda
