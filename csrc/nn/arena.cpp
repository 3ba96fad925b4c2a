#include "nn/arena.hpp"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace factsum::nn {

std::shared_ptr<void> Arena::take(std::size_t bytes) {
  constexpr std::size_t kBlock = 16 << 20;  // pages that are never touched cost nothing
  constexpr std::align_val_t kHugePage{2 << 20};
  bytes = (bytes + 63) / 64 * 64;
  if (used_ + bytes > size_) {
    const std::size_t size = std::max(bytes, kBlock);
    block_.reset(static_cast<std::byte*>(::operator new(size, kHugePage)),
                 [](std::byte* block) { ::operator delete(block, kHugePage); });
    used_ = 0, size_ = size;
#ifdef __linux__
    madvise(block_.get(), size, MADV_HUGEPAGE);  // only a hint, so failure does not matter
#endif
  }
  used_ += bytes;
  return {block_, block_.get() + used_ - bytes};
}

}  // namespace factsum::nn
