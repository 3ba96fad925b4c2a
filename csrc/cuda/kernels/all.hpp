// Every kernel, for the two implementations of Gpu::launch().
#pragma once

#include "cuda/kernels/align.hpp"
#include "cuda/kernels/candidates.hpp"
#include "cuda/kernels/decode.hpp"

#define FACTSUM_INSTANTIATE_KERNELS                           \
  template void Gpu::launch(const Align&, std::size_t);       \
  template void Gpu::launch(const AlignStripe&, std::size_t); \
  template void Gpu::launch(const Scan&, std::size_t);        \
  template void Gpu::launch(const Merge&, std::size_t);       \
  template void Gpu::launch(const Project&, std::size_t);     \
  template void Gpu::launch(const EmbedRows&, std::size_t);   \
  template void Gpu::launch(const Means&, std::size_t);       \
  template void Gpu::launch(const Recur&, std::size_t);       \
  template void Gpu::launch(const Decode&, std::size_t);
