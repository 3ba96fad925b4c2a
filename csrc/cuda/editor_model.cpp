#include "cuda/editor.hpp"

namespace factsum::cuda {
namespace {

// Layers with the same input become one, with their outputs side by side.
Layer upload(Arrays& arrays, std::initializer_list<const nn::Linear*> parts) {
  const std::size_t inputs = (*parts.begin())->inputs();
  std::size_t outputs = 0;
  for (const nn::Linear* part : parts) outputs += part->outputs();
  outputs = Decode::padded(outputs);
  std::vector<float> weights(parts_of(inputs, kDepth) * kDepth * outputs), bias(outputs);
  for (std::size_t at = 0; const nn::Linear* part : parts) {
    for (std::size_t out = 0; out < part->outputs(); ++out, ++at) {
      bias[at] = part->bias(out);
      for (std::size_t k = 0; k < inputs; ++k) weights[k * outputs + at] = part->weight(out, k);
    }
  }
  return {arrays.upload(weights), arrays.upload(bias), int(inputs), int(outputs)};
}

Rows upload(Arrays& arrays, const nn::Matrix& matrix) {
  return {arrays.upload(matrix[0], matrix.size()), int(matrix.columns())};
}

}  // namespace

EditorModel::EditorModel(Gpu& gpu, const editor::Model& m)
    : gpu(gpu), arrays(gpu), vocabulary(m.embedding.rows()) {
  embedding = upload(arrays, m.embedding);
  const auto& ways = m.buffer.directions();
  for (std::size_t d = 0; d < ways.size(); d += 2) {
    buffer.push_back(
        {upload(arrays, {&ways[d].input, &ways[d + 1].input}),
         {upload(arrays, {&ways[d].recurrent}), upload(arrays, {&ways[d + 1].recurrent})}});
  }
  from_buffer = upload(arrays, {&m.attend_buffer, &m.decide_buffer});
  memory = upload(arrays, {&m.memory});
  keys = upload(arrays, {&m.attend_memory, &m.copy_memory});
  start = upload(arrays, {&m.start});

  nn::Matrix fed;
  m.feed(m.embedding, fed);
  net = {.buffer_size = int(m.buffer_size),
         .memory_size = int(m.memory_size),
         .stream_size = int(m.stream_size),
         .attention_size = int(m.attention_size),
         .writable = int(m.writable),
         .from_stream = upload(arrays, {&m.attend_stream, &m.decide_stream}),
         .from_context = upload(arrays, {&m.decide_context}),
         .from_decision = upload(arrays, {&m.word, &m.copy_decision}),
         .stream = upload(arrays, {&m.stream}),
         .fed = upload(arrays, fed),
         .attention_vector = upload(arrays, m.attention_vector).values,
         .copy_vector = upload(arrays, m.copy_vector).values,
         .action = upload(arrays, m.action).values,
         .gate = upload(arrays, m.gate).values,
         .gate_bias = *m.gate_bias[0]};
  gpu.finish();  // other threads may decode with it
}

}  // namespace factsum::cuda
