// A block's matrix product for a tile of rows: each weight is read once for the whole tile.
//
// Every output is summed in the order of its inputs, whatever the tile's size, so a result never
// depends on its batch mates.
#pragma once

#include "cuda/kernels/block.hpp"

namespace factsum::cuda {

constexpr int kTile = 16;    // rows
constexpr int kChunk = 512;  // inputs in shared memory at once
constexpr int kDepth = 16;   // a layer's inputs are padded with zero weights to a multiple of this

struct alignas(16) Quad {
  float at[4];
};

struct Layer {
  const float* weights;  // [input][output]
  const float* bias;
  int inputs;
  int outputs;  // padded to whole Quads; it is also the stride of the result's rows
};

struct alignas(16) Stage {
  float x[kTile][kChunk];
};

FACTSUM_DEVICE float sigmoid(float x) { return 1 / (1 + expf(-x)); }
FACTSUM_DEVICE float squash(float x) { return 1 - 2 / (1 + expf(x + x)); }  // tanh

// One unit of an LSTM, from its summed gates in PyTorch's order. Returns the new hidden value.
template <class Gate>
FACTSUM_DEVICE float lstm_unit(Gate gate, float before, float& cell) {
  const float now = sigmoid(gate(1)) * before + sigmoid(gate(0)) * squash(gate(2));
  cell = now;
  return sigmoid(gate(3)) * squash(now);
}

// A thread sums four outputs of kRows rows in registers, over inputs `first` to `first + depth`.
template <int kRows, class Block>
FACTSUM_DEVICE void accumulate(Block& block, const Stage& stage, const Layer& layer, int first,
                               int depth, int rows, float* y) {
  constexpr int kAhead = kRows > 8 ? 4 : kRows > 4 ? 8 : kDepth;  // weight loads in flight
  const int quads = layer.outputs / 4, items = (rows + kRows - 1) / kRows * quads;
  for (int item = block.thread(); item < items; item += Block::kThreads) {
    const int top = item / quads * kRows, quad = item % quads;
    Quad* out = reinterpret_cast<Quad*>(y) + top * quads + quad;
    const Quad* weights = reinterpret_cast<const Quad*>(layer.weights) + quad;
    weights += std::size_t(first) * quads;
    Quad sums[kRows];
    FACTSUM_UNROLL
    for (int r = 0; r < kRows; ++r) {
      const bool begun = first > 0 && top + r < rows;
      sums[r] = begun ? out[r * quads] : reinterpret_cast<const Quad*>(layer.bias)[quad];
    }
    FACTSUM_ROLLED
    for (int k = 0; k < depth; k += kAhead, weights += kAhead * quads) {
      Quad w[kAhead];
      FACTSUM_UNROLL
      for (int i = 0; i < kAhead; ++i) w[i] = weights[i * quads];
      FACTSUM_UNROLL
      for (int i = 0; i < kAhead; i += 4) {
        FACTSUM_UNROLL
        for (int r = 0; r < kRows; ++r) {
          const Quad x = *reinterpret_cast<const Quad*>(&stage.x[top + r][k + i]);
          FACTSUM_UNROLL
          for (int j = 0; j < 16; ++j) sums[r].at[j % 4] += x.at[j / 4] * w[i + j / 4].at[j % 4];
        }
      }
    }
    FACTSUM_UNROLL
    for (int r = 0; r < kRows; ++r) {
      if (top + r < rows) out[r * quads] = sums[r];
    }
  }
}

// y[r] = W x[r] + bias for `rows` rows, at most kTile, where `input(r, k)` is called once for each
// element of x. It ends with a barrier.
template <class Block, class Input>
FACTSUM_DEVICE void multiply(Block& block, Stage& stage, const Layer& layer, int rows, Input input,
                             float* y) {
  // Taller shares reuse more weights; shorter ones keep more threads at work.
  int height = 1, least = INT32_MAX;
  for (int trial = 1; trial <= kTile; trial *= trial == 1 ? 4 : 2) {
    const int items = (rows + trial - 1) / trial * (layer.outputs / 4);
    const int cost = (items + Block::kThreads - 1) / Block::kThreads * (trial + 4);
    if (cost < least) height = trial, least = cost;
  }
  const int staged = (rows + height - 1) / height * height;
  for (int first = 0; first < layer.inputs; first += kChunk) {
    const int left = layer.inputs - first;
    const int depth = left < kChunk ? (left + kDepth - 1) / kDepth * kDepth : kChunk;
    for (int at = block.thread(); at < staged * depth; at += Block::kThreads) {
      const int r = at / depth, k = at % depth;
      stage.x[r][k] = r < rows && k < left ? input(r, first + k) : 0;
    }
    block.sync();
    if (height == 1) accumulate<1>(block, stage, layer, first, depth, rows, y);
    if (height == 4) accumulate<4>(block, stage, layer, first, depth, rows, y);
    if (height == 8) accumulate<8>(block, stage, layer, first, depth, rows, y);
    if (height == 16) accumulate<16>(block, stage, layer, first, depth, rows, y);
    block.sync();
  }
}

}  // namespace factsum::cuda
