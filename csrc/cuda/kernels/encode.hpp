// The parts of FactEditor that do not change while a draft is decoded; see editor/encoder.cpp.
#pragma once

#include "cuda/kernels/product.hpp"

namespace factsum::cuda {

// Drafts lie longest first. Each has `words` and `rows` from these places on.
struct Draft {
  std::int32_t first_word, words, first_row, rows;
};

struct Rows {
  const float* values;
  int stride;

  FACTSUM_DEVICE const float* operator[](std::size_t row) const { return values + row * stride; }
};

// A layer on every row of a matrix, or on the rows that `ids` name. A block takes a tile.
struct Project {
  using Shared = Stage;
  static constexpr int kResident = 2;

  Layer layer;
  Rows x;
  const std::int32_t* ids;
  std::size_t count;
  bool squashed;
  float* y;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Stage& stage) const {
    const std::size_t top = block.index() * kTile;
    const int rows = count - top < kTile ? count - top : kTile;
    float* out = y + top * layer.outputs;
    const auto input = [&](int r, int k) { return x[ids ? ids[top + r] : top + r][k]; };
    multiply(block, stage, layer, rows, input, out);
    if (!squashed) return;
    for (int at = block.thread(); at < rows * layer.outputs; at += Block::kThreads)
      out[at] = squash(out[at]);
  }
};

// [subject; mean of the predicate's words; object]. A thread takes one column of the three.
struct EmbedRows {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  Rows embedding;
  const std::int32_t *ids, *offsets;
  std::size_t count;
  float* y;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const std::size_t width = embedding.stride, row = item_of(block) / width;
    const std::size_t k = item_of(block) % width;
    if (row >= count) return;
    const int subject = offsets[row], object = offsets[row + 1] - 1;
    float sum = 0;
    for (int at = subject + 1; at < object; ++at) sum += embedding[ids[at]][k];
    float* out = y + 3 * row * width + k;
    out[0] = embedding[ids[subject]][k];
    out[width] = sum / (object - subject - 1);
    out[2 * width] = embedding[ids[object]][k];
  }
};

// [mean of the buffer; mean of the memory]. A block takes a draft.
struct Means {
  using Shared = Nothing;
  static constexpr int kResident = 4;

  const Draft* drafts;
  Rows buffer, memory;
  int buffer_size, memory_size;
  float* y;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Nothing&) const {
    const Draft draft = drafts[block.index()];
    const int width = buffer_size + memory_size;
    for (int k = block.thread(); k < width; k += Block::kThreads) {
      const bool of_words = k < buffer_size;
      const int count = of_words ? draft.words : draft.rows;
      float sum = 0;
      for (int i = 0; i < count; ++i)
        sum += of_words ? buffer[draft.first_word + i][k]
                        : memory[draft.first_row + i][k - buffer_size];
      y[block.index() * width + k] = sum / count;
    }
  }
};

// One layer of the BiLSTM. A block takes one direction of a tile of drafts, through all its steps.
struct Recur {
  struct Shared {
    Stage stage;
    Draft drafts[kTile];
  };
  static constexpr int kResident = 2;

  Layer recurrent[2];
  const Draft* drafts;
  std::size_t count;
  int tile;
  Rows inputs;           // each word's share of the gates: forward, then backward
  float *gates, *cells;  // scratch for each direction of each draft
  float* y;

  template <class Block>
  FACTSUM_DEVICE void operator()(Block& block, Shared& shared) const {
    const int backward = block.index() % 2;
    const Layer& layer = recurrent[backward];
    const int size = layer.inputs;
    const std::size_t top = block.index() / 2 * tile, slot = backward * count + top;
    int running = std::min<std::size_t>(tile, count - top);
    for (int r = block.thread(); r < running; r += Block::kThreads)
      shared.drafts[r] = drafts[top + r];
    block.sync();

    float *own_gates = gates + slot * layer.outputs, *own_cells = cells + slot * size;
    const auto word = [&](int r, int step) -> std::size_t {
      const Draft& draft = shared.drafts[r];
      return draft.first_word + (backward ? draft.words - 1 - step : step);
    };
    const auto hidden = [&](int r, int step) { return y + (2 * word(r, step) + backward) * size; };
    for (int step = 0; step < shared.drafts[0].words; ++step) {
      while (shared.drafts[running - 1].words <= step) --running;
      const auto input = [&](int r, int k) { return step > 0 ? hidden(r, step - 1)[k] : 0; };
      multiply(block, shared.stage, layer, running, input, own_gates);
      for (int at = block.thread(); at < running * size; at += Block::kThreads) {
        const int r = at / size, k = at % size;
        const float* given = inputs[word(r, step)] + backward * 4 * size;
        const auto gate = [&](int which) {
          return own_gates[r * layer.outputs + which * size + k] + given[which * size + k];
        };
        hidden(r, step)[k] = lstm_unit(gate, step > 0 ? own_cells[at] : 0, own_cells[at]);
      }
      block.sync();
    }
  }
};

}  // namespace factsum::cuda
