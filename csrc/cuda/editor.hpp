// FactEditor's weights on a GPU, and greedy decoding there.
#pragma once

#include "cuda/kernels/decode.hpp"
#include "cuda/memory.hpp"
#include "editor/decoder.hpp"

namespace factsum::cuda {

struct EditorModel {
  EditorModel(Gpu& gpu, const editor::Model& model);

  struct BufferLayer {
    Layer input;  // of both directions
    Layer recurrent[2];
  };

  Gpu& gpu;
  Arrays arrays;
  std::size_t vocabulary;
  Rows embedding;
  std::vector<BufferLayer> buffer;
  Layer from_buffer, memory, keys, start;
  Network net;
};

// The same as editor::decode(), but for the rounding of its arithmetic.
Ragged<editor::Step> decode(const EditorModel& model, const editor::Batch& batch,
                            std::size_t max_run, Job& job);

}  // namespace factsum::cuda
