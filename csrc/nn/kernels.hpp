// The vectorised arithmetic, as a table of functions for each instruction set.
//
// Every output is computed by the same operations in the same order whatever the number of rows,
// so a result never depends on its batch mates.
#pragma once

#include <cstddef>
#include <cstdint>

#include "nn/int8.hpp"

namespace factsum::nn {

// A weight matrix in panels of `Kernels::panel` outputs: [panel][input][output in the panel].
struct Packed {
  const float* floats;
  const std::uint16_t* halves;  // the same values as float16, or null; halves the cache traffic
  const float* bias;            // padded to whole panels
  std::size_t inputs, outputs;
};

// One attention head of one sequence: a row of `size` values for each token, in three matrices.
struct Head {
  static constexpr std::size_t kOverread = 32;  // values past a row's end are loaded, and not used
  static constexpr std::size_t scratch(std::size_t tokens, std::size_t size) {
    return (tokens + size + 32) * 32;
  }

  const float *queries, *keys, *values;
  std::size_t stride, tokens, size;
};

struct Kernels {
  std::size_t panel;
  bool reads_halves;

  // y[r] = W x[r] + bias. Rows of x may overlap.
  void (*matmul)(const Packed& w, const float* x, std::size_t x_stride, std::size_t rows, float* y,
                 std::size_t y_stride);
  // y = tanh(y)
  void (*tanh)(float* y, std::size_t n);
  // y = max(y, 0)
  void (*relu)(float* y, std::size_t n);
  // y += scale * x
  void (*add)(float* y, const float* x, float scale, std::size_t n);
  float (*dot)(const float* a, const float* b, std::size_t n);
  // y = softmax(y); returns the index of the first largest value.
  std::size_t (*softmax)(float* y, std::size_t n);
  // scores[j] = v . tanh(query + keys[j])
  void (*additive_scores)(const float* query, const float* keys, const float* v, std::size_t rows,
                          std::size_t n, float* scores);
  // One LSTM step from summed gates in PyTorch's order: input, forget, cell, output.
  void (*lstm_cell)(const float* gates, float* cell, float* hidden, std::size_t n);
  // y = y Phi(y), the form with erf
  void (*gelu)(float* y, std::size_t n);
  // y = layer_norm(y + x) * gain + bias
  void (*add_and_norm)(float* y, const float* x, const float* gain, const float* bias,
                       float epsilon, std::size_t n);
  // y[r] = softmax(queries[r] . keys / sqrt(size)) values
  void (*attend)(const Head& head, float* scratch, float* y, std::size_t y_stride);

  const Int8Kernels* int8;  // null where the processor has no quick way to multiply bytes
};

// The table for chosen_isa().
const Kernels& select_kernels();

}  // namespace factsum::nn
