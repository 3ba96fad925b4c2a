#pragma once

#include "cuda/gpu.hpp"
#include "rouge/candidates.hpp"

namespace factsum::cuda {

// The same as factsum::enumerate_batch(). Tokenising, and each sentence's alignment with the
// reference, run on the job's threads; the sets are scored, selected and sorted on the GPU.
std::vector<Candidates> enumerate_batch(Gpu& gpu, std::span<const Enumeration> requests, Job& job);

}  // namespace factsum::cuda
