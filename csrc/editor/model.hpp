// FactEditor's weights (Iso, Qiao and Li, 2020, "Fact-based Text Editing").
//
// The paper's matrices over concatenations are split by operand, so that the parts which depend
// only on the draft (b) or the memory (t) are applied once, outside the decoding loop.
#pragma once

#include "nn/bilstm.hpp"

namespace factsum::editor {

struct Model {
  Model(const nn::Kernels& kernels, const nn::Weights& weights);

  // Makes the large products int8, for the CPU. A near tie may then go the other way.
  void round_to_int8();

  const nn::Kernels& kernels;
  nn::Matrix embedding;
  std::size_t embedding_size, buffer_size, memory_size, stream_size, attention_size;
  std::size_t writable;  // the vocabulary's first ids, which can be generated without copying

  nn::BiLstm buffer;
  nn::Linear memory;                                                  // W_t
  nn::Linear start;                                                   // W_s
  nn::Linear attend_stream, attend_buffer, attend_memory;             // W_alpha
  nn::Linear decide_stream, decide_buffer, decide_context;            // W_z
  nn::Linear stream;                                                  // LSTM over [c; input; s]
  nn::Linear feed;                                                    // W_p
  nn::Linear word;                                                    // W_y
  nn::Linear copy_decision, copy_memory;                              // W_c
  nn::Matrix attention_vector, copy_vector, action, gate, gate_bias;  // v_alpha, v_c, W_a, w_g, b_g
};

}  // namespace factsum::editor
