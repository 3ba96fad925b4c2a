#pragma once

#include "cuda/gpu.hpp"
#include "lcs/align.hpp"

namespace factsum::cuda {

// The same as factsum::align_batch().
void align_batch(Gpu& gpu, const Ragged<std::int32_t>& drafts,
                 const Ragged<std::int32_t>& revisions, Ragged<std::uint8_t>& actions, Job& job);

}  // namespace factsum::cuda
