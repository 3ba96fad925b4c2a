// A kernel is a struct of arguments with `operator()(Block&, Shared&)`, a `Shared` type for its
// block's shared memory, and `kResident`, the blocks that should fit on a multiprocessor.
//
// A Block, real or emulated, has:
//   kThreads, kWarp          its size, and a warp's
//   thread(), index()        the thread's number in the block, and the block's in the launch
//   sync()                   a barrier that orders the block's shared and global memory
//   exchange(value, d)       the 32-bit value of the warp's thread `thread() ^ d`; all must call it
//   fetch_add(counter, n)    an atomic addition that orders nothing
#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/portable.hpp"

#ifdef __CUDACC__
#define FACTSUM_DEVICE __device__ __forceinline__
#else
#define FACTSUM_DEVICE inline
#endif

namespace factsum::cuda {

constexpr int kMostThreads = 256;

struct Nothing {};

// The thread's number in the whole launch.
template <class Block>
FACTSUM_DEVICE std::size_t item_of(const Block& block) {
  return block.index() * Block::kThreads + block.thread();
}

// A thread's view of its warp. Every member gets the same result from a reduction.
template <class Block>
struct Warp {
  static constexpr int kSize = Block::kWarp, kCount = Block::kThreads / kSize;

  FACTSUM_DEVICE explicit Warp(Block& block)
      : block(block), index(block.thread() / kSize), member(block.thread() % kSize) {}

  FACTSUM_DEVICE float sum(float value) const {
    FACTSUM_UNROLL
    for (int distance = kSize / 2; distance > 0; distance /= 2)
      value += block.exchange(value, distance);
    return value;
  }

  FACTSUM_DEVICE float max(float value) const {
    FACTSUM_UNROLL
    for (int distance = kSize / 2; distance > 0; distance /= 2)
      value = fmaxf(value, block.exchange(value, distance));
    return value;
  }

  Block& block;
  int index, member;
};

}  // namespace factsum::cuda
