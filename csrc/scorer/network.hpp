// The small summarizer's forward pass. Its PyTorch twin is summarization/training/network.py.
#pragma once

#include "nn/bilstm.hpp"
#include "nn/convolution.hpp"
#include "scorer/document.hpp"

namespace factsum::scorer {

// What the network expects of a document's unseen reference.
struct Forecast {
  Grams grams;
  std::vector<float> sentences;  // the chance that the greedy oracle takes each sentence
  std::vector<float> chances;    // for each word: that it, then its bigram, is in the reference
  float length = 0;              // the reference's, in words
};

class Network {
 public:
  Network(const nn::Kernels& kernels, const nn::Weights& weights,
          const std::vector<std::string>& pieces);

  // A document is a row of folded sentences.
  std::vector<Forecast> forecast(const Ragged<std::string_view>& documents, Job& job) const;

 private:
  class Pass;

  const nn::Kernels& kernels_;
  Pieces pieces_;
  nn::Matrix embedding_;
  std::size_t hidden_, head_;
  nn::Linear input_, sentence_, salience_, length_;
  nn::Linear word_key_, sentence_key_, stem_key_, chances_;
  nn::Convolution convolution_;
  nn::BiLstm recurrent_;
};

}  // namespace factsum::scorer
