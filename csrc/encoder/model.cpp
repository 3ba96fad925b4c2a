#include "encoder/model.hpp"

#include <stdexcept>

namespace factsum::encoder {

Model::Model(const nn::Kernels& kernels, const Config& config, const nn::Weights& weights)
    : kernels(kernels), config(config) {
  const std::size_t width = config.width, inner = config.inner;
  if (config.heads == 0 || width % config.heads != 0) {
    throw std::invalid_argument("a width of " + std::to_string(width) + " does not divide into " +
                                std::to_string(config.heads) + " attention heads");
  }
  const auto norm = [&](const std::string& name) {
    return Norm{weights.vector(name + ".LayerNorm.weight", width).copy(),
                weights.vector(name + ".LayerNorm.bias", width).copy()};
  };
  nn::Arena arena;
  const auto linear = [&](std::initializer_list<std::string> names, std::size_t inputs,
                          std::size_t outputs, nn::Outliers outliers) {
    std::vector<nn::Table> parts;
    std::vector<float> bias;
    for (const std::string& name : names) {
      parts.push_back(weights.table(name + ".weight", outputs, inputs));
      const float* own = weights.vector(name + ".bias", outputs).data;
      bias.insert(bias.end(), own, own + outputs);
    }
    return nn::Linear(kernels, parts, bias.data(), outliers, arena);
  };
  constexpr auto kExact = nn::Outliers::kExact, kRounded = nn::Outliers::kRounded;

  words = weights.table(kWords, width);
  positions = weights.table("embeddings.position_embeddings.weight", width).copy();
  types = weights.table("embeddings.token_type_embeddings.weight", width).copy();
  if (config.padding && *config.padding >= positions.rows() - 1) {
    throw std::invalid_argument("positions start after the padding id, " +
                                std::to_string(*config.padding) + ", but their table has only " +
                                std::to_string(positions.rows()) + " rows");
  }
  after_embedding = norm("embeddings");
  for (std::size_t n = 0; n < config.layers; ++n) {
    const std::string name = "encoder.layer." + std::to_string(n);
    Layer& layer = layers.emplace_back();
    const std::string self = name + ".attention.self.";
    layer.project = linear({self + "query", self + "key", self + "value"}, width, width, kExact);
    layer.mix = linear({name + ".attention.output.dense"}, width, width, kRounded);
    layer.after_attention = norm(name + ".attention.output");
    layer.expand = linear({name + ".intermediate.dense"}, width, inner, kExact);
    layer.contract = linear({name + ".output.dense"}, inner, width, kRounded);
    layer.after_feed_forward = norm(name + ".output");
  }
}

}  // namespace factsum::encoder
