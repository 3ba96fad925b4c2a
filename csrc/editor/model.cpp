#include "editor/model.hpp"

#include <stdexcept>

namespace factsum::editor {

Model::Model(const nn::Kernels& kernels, const nn::Weights& weights)
    : kernels(kernels),
      embedding(weights.matrix("embedding.weight").copy()),
      embedding_size(embedding.columns()),
      memory_size(weights.matrix("memory.weight").rows),
      stream_size(weights.matrix("start.weight").rows),
      attention_size(weights.matrix("attend.weight").rows),
      writable(weights.matrix("word.weight").rows),
      buffer(kernels, weights, "buffer", embedding_size) {
  if (writable > embedding.rows()) {
    throw std::invalid_argument("tensor 'word.weight' has more rows than the vocabulary has words");
  }
  buffer_size = buffer.outputs();
  const std::size_t e = embedding_size, b = buffer_size, t = memory_size, s = stream_size,
                    a = attention_size;

  memory = {kernels, weights, "memory", 3 * e, t};
  start = {kernels, weights, "start", b + t, s};

  const nn::View attend = weights.matrix("attend.weight", a, s + b + t);
  attend_stream = {kernels, {attend.slice(0, s)}};
  attend_buffer = {kernels, {attend.slice(s, b)}};
  attend_memory = {kernels, {attend.slice(s + b, t)}};
  attention_vector = weights.matrix("attention_vector.weight", 1, a).copy();

  const nn::View decide = weights.matrix("decide.weight", s, s + b + t);
  decide_stream = {kernels, {decide.slice(0, s)}, {weights.vector("decide.bias", s)}};
  decide_buffer = {kernels, {decide.slice(s, b)}};
  decide_context = {kernels, {decide.slice(s + b, t)}};
  action = weights.matrix("action.weight", 3, s).copy();

  stream = {kernels,
            {weights.matrix("stream.weight_ih", 4 * s, t + b),
             weights.matrix("stream.weight_hh", 4 * s, s)},
            {weights.vector("stream.bias_ih", 4 * s), weights.vector("stream.bias_hh", 4 * s)}};
  feed = {kernels, {weights.matrix("feed.weight", b, e)}};
  word = {kernels, {weights.matrix("word.weight", writable, s)}};

  const nn::View copy = weights.matrix("copy.weight", a, s + t);
  copy_decision = {kernels, {copy.slice(0, s)}};
  copy_memory = {kernels, {copy.slice(s, t)}};
  copy_vector = weights.matrix("copy_vector.weight", 1, a).copy();
  gate = weights.matrix("gate.weight", 1, s).copy();
  gate_bias = weights.vector("gate.bias", 1).copy();
}

void Model::round_to_int8() {
  nn::Arena arena;
  buffer.round_to_int8(arena);
  // The other layers are a fifth of the work, and rounding them would treble the error's variance.
  for (nn::Linear* layer :
       {&stream, &attend_stream, &attend_buffer, &attend_memory, &copy_decision, &copy_memory}) {
    layer->round_to_int8(arena);
  }
}

}  // namespace factsum::editor
