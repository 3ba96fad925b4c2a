// The weights of a BERT or RoBERTa encoder, by the names that the transformers library gives them.
#pragma once

#include <optional>

#include "nn/linear.hpp"

namespace factsum::encoder {

inline constexpr char kWords[] = "embeddings.word_embeddings.weight";

struct Config {
  std::size_t width, inner, heads, layers;
  float epsilon;
  // RoBERTa's padding id: that token has this position, and the others count on from it.
  std::optional<std::size_t> padding;

  std::size_t first_position() const { return padding ? *padding + 1 : 0; }
};

struct Norm {
  nn::Matrix gain, bias;
};

struct Layer {
  nn::Linear project, mix;  // `project` gives the query, key and value, side by side
  Norm after_attention;
  nn::Linear expand, contract;
  Norm after_feed_forward;
};

struct Model {
  // The tensor kWords and its scales are borrowed, and must outlive the model.
  Model(const nn::Kernels& kernels, const Config& config, const nn::Weights& weights);

  // The most tokens in a sequence.
  std::size_t longest() const { return positions.rows() - config.first_position(); }

  const nn::Kernels& kernels;
  Config config;
  nn::Table words;
  nn::Matrix positions, types;
  Norm after_embedding;
  std::vector<Layer> layers;
};

}  // namespace factsum::encoder
