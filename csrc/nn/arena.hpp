// Memory for a large model's weights, in huge pages where the system has them. A product streams
// through its weights, and with small pages it would wait on the page tables.
#pragma once

#include <cstddef>
#include <memory>

namespace factsum::nn {

class Arena {
 public:
  // Uninitialised, and aligned to a cache line. It may outlive the arena.
  std::shared_ptr<void> take(std::size_t bytes);

 private:
  std::shared_ptr<std::byte> block_;
  std::size_t used_ = 0, size_ = 0;
};

}  // namespace factsum::nn
