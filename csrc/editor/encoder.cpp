#include "editor/encoder.hpp"

#include <algorithm>
#include <stdexcept>

namespace factsum::editor {

void Batch::validate(std::size_t vocabulary) const {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  const auto known = [&](std::int32_t id) { return id >= 0 && std::size_t(id) < vocabulary; };
  require(std::ranges::all_of(drafts.values, known) && std::ranges::all_of(rows.values, known),
          "a word id lies outside the model's vocabulary");
  require(memories.size() == drafts.offsets.size(), "one memory is needed for each draft");
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    require(!drafts[i].empty(), "a draft lacks its end marker");
    require(memories[i] < memories[i + 1], "a memory lacks its null row");
  }
  for (std::size_t j = 0; j < rows.size(); ++j) {
    require(rows[j].size() >= 3, "a memory row needs a subject, a predicate and an object");
  }
}

void Encoder::encode(const Batch& batch, std::span<const std::size_t> drafts, Encoding& out,
                     Job& job) {
  const Model& m = model_;
  const nn::Kernels& k = m.kernels;
  const std::size_t e = m.embedding_size;
  out.words.assign(1, 0);
  out.rows.assign(1, 0);
  for (const auto d : drafts) {
    out.words.push_back(out.words.back() + batch.drafts[d].size());
    out.rows.push_back(out.rows.back() + batch.memories[d + 1] - batch.memories[d]);
  }

  inputs_.reshape(out.words.back(), e);
  sources_.clear();
  std::int32_t distinct = 0;
  for (const auto d : drafts) {
    for (const auto id : batch.drafts[d]) {
      if (input_of_[id] < 0) std::copy_n(m.embedding[id], e, inputs_[input_of_[id] = distinct++]);
      sources_.push_back(input_of_[id]);
    }
  }
  for (const auto d : drafts) {
    for (const auto id : batch.drafts[d]) input_of_[id] = -1;
  }
  inputs_.reshape(distinct, e);
  m.buffer(inputs_, out.words, out.buffer, scratch_, job, sources_);
  m.attend_buffer(out.buffer, out.attend_buffer);
  m.decide_buffer(out.buffer, out.decide_buffer);

  inputs_.zero(out.rows.back(), 3 * e);
  for (std::size_t at = 0; const auto d : drafts) {
    for (auto j = batch.memories[d]; j < batch.memories[d + 1]; ++j, ++at) {
      const auto row = batch.rows[j], predicate = row.subspan(1, row.size() - 2);
      std::copy_n(m.embedding[row.front()], e, inputs_[at]);
      for (const auto id : predicate)
        k.add(inputs_[at] + e, m.embedding[id], 1.f / predicate.size(), e);
      std::copy_n(m.embedding[row.back()], e, inputs_[at] + 2 * e);
    }
  }
  m.memory(inputs_, out.memory);
  k.tanh(out.memory[0], out.memory.size());
  m.attend_memory(out.memory, out.attend_memory);
  m.copy_memory(out.memory, out.copy_memory);

  inputs_.zero(drafts.size(), m.buffer_size + m.memory_size);
  const auto mean = [&](const nn::Matrix& from, std::int64_t first, std::int64_t last, float* to) {
    for (auto row = first; row < last; ++row)
      k.add(to, from[row], 1.f / (last - first), from.columns());
  };
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    mean(out.buffer, out.words[i], out.words[i + 1], inputs_[i]);
    mean(out.memory, out.rows[i], out.rows[i + 1], inputs_[i] + m.buffer_size);
  }
  m.start(inputs_, out.start);
  k.tanh(out.start[0], out.start.size());
}

}  // namespace factsum::editor
