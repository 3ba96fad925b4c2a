// Everything about a group of drafts that does not change while they are decoded.
#pragma once

#include "editor/model.hpp"
#include "runtime/ragged.hpp"

namespace factsum::editor {

// Drafts and their memories, as vocabulary ids.
struct Batch {
  Ragged<std::int32_t> drafts;            // each closes with the end marker
  Ragged<std::int32_t> rows;              // subject, predicate words..., object
  std::vector<std::int64_t> memories{0};  // draft i has rows memories[i] to memories[i + 1]

  // Throws unless every id is in the vocabulary and no draft, memory or predicate is empty.
  void validate(std::size_t vocabulary) const;
};

struct Encoding {
  std::vector<std::int64_t> words, rows;  // offsets of each draft in the matrices below
  nn::Matrix buffer, attend_buffer, decide_buffer;
  nn::Matrix memory, attend_memory, copy_memory;
  nn::Matrix start;  // s_1 of each draft
};

class Encoder {
 public:
  explicit Encoder(const Model& model) : model_(model), input_of_(model.embedding.rows(), -1) {}

  void encode(const Batch& batch, std::span<const std::size_t> drafts, Encoding& out, Job& job);

 private:
  const Model& model_;
  nn::Matrix inputs_;
  std::vector<std::int32_t> input_of_, sources_;  // rows of inputs_: by word id, and by place
  nn::BiLstm::Scratch scratch_;
};

}  // namespace factsum::editor
