// All that the host code needs of a GPU. gpu.cu implements it with the CUDA runtime, and
// emulated.cpp with host threads, for tests.
//
// A thread's calls take effect in their order. Several threads may use one Gpu.
#pragma once

#include <atomic>
#include <memory>
#include <stdexcept>
#include <string>

namespace factsum::cuda {

struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct OutOfMemory : DeviceError {
  explicit OutOfMemory(std::size_t bytes)
      : DeviceError("the GPU has no room for " + std::to_string(bytes) +
                    " more bytes, even for one item at a time; free its memory, or use 'cpu'") {}
};

struct Properties {
  std::string name;
  std::size_t memory;
  std::size_t multiprocessors;
  std::size_t threads;       // in a block
  std::size_t launch_bytes;  // enough to fill the GPU with work; more is split
};

class Gpu {
 public:
  static std::string build();
  static int count();  // throws if there is no driver

  // It behaves as if only `most_bytes` were free.
  Gpu(int number, std::size_t most_bytes);
  ~Gpu();

  const Properties& properties() const { return properties_; }

  void* allocate(std::size_t bytes) {
    const bool allowed = (held_ += bytes) <= most_bytes_;
    if (void* memory = allowed ? try_allocate(bytes) : nullptr) return memory;
    held_ -= bytes;
    throw OutOfMemory(bytes);
  }

  void release(void* memory, std::size_t bytes) noexcept {
    free(memory);
    held_ -= bytes;
  }

  // Both return once the host's side may be used.
  void upload(void* to, const void* from, std::size_t bytes);
  void download(void* to, const void* from, std::size_t bytes);
  void finish();

  // Runs `kernel(block, shared)` on every thread of `blocks` blocks. kernels/all.hpp lists them.
  template <class Kernel>
  void launch(const Kernel& kernel, std::size_t blocks);

 private:
  void* try_allocate(std::size_t bytes);
  void free(void* memory) noexcept;

  struct State;
  std::unique_ptr<State> state_;
  Properties properties_;
  std::size_t most_bytes_;
  std::atomic<std::size_t> held_ = 0;
};

}  // namespace factsum::cuda
