#include "scorer/network.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace factsum::scorer {
namespace {

constexpr std::size_t kBlockWords = 96;   // go through the word layers together, within the cache
constexpr std::size_t kAhead = 6;         // words; their vectors are fetched from memory meanwhile
constexpr std::size_t kLongText = 50000;  // words, beyond which memory matters more than time
constexpr std::size_t kBlockSentences = 512;

// A row for each word. A long text's rows are kept in 8 bits, and unpacked a block at a time.
class Keys {
 public:
  void reshape(std::size_t words, std::size_t width) {
    packed_ = words > kLongText;
    rows_.reshape(packed_ ? kBlockWords : words, width);
    levels_.resize(packed_ ? words * width : 0);
    steps_.resize(packed_ ? words : 0);
  }

  // Where to write the block that starts at `first`. keep() must follow.
  float* blank(std::size_t first) { return rows_[packed_ ? 0 : first]; }

  void keep(std::size_t first, std::size_t count) {
    const std::size_t width = rows_.columns();
    for (std::size_t i = 0; packed_ && i < count; ++i) {
      const float* row = rows_[i];
      float largest = 1e-9f;
      for (std::size_t k = 0; k < width; ++k) largest = std::max(largest, std::abs(row[k]));
      steps_[first + i] = largest / 127;
      std::int8_t* levels = &levels_[(first + i) * width];
      const float scale = 127 / largest;
      for (std::size_t k = 0; k < width; ++k)
        levels[k] = std::int8_t(int(row[k] * scale + 128.5f) - 128);
    }
  }

  float* block(std::size_t first, std::size_t count) {
    const std::size_t width = rows_.columns();
    for (std::size_t i = 0; packed_ && i < count; ++i) {
      const std::int8_t* levels = &levels_[(first + i) * width];
      const float step = steps_[first + i];
      std::transform(levels, levels + width, rows_[i], [&](auto level) { return level * step; });
    }
    return blank(first);
  }

 private:
  bool packed_ = false;
  nn::Matrix rows_;
  std::vector<std::int8_t> levels_;
  std::vector<float> steps_;
};

}  // namespace

Network::Network(const nn::Kernels& kernels, const nn::Weights& weights,
                 const std::vector<std::string>& pieces)
    : kernels_(kernels),
      pieces_(pieces),
      hidden_(weights.matrix("input.weight").rows),
      head_(weights.matrix("word_key.weight").rows),
      recurrent_(kernels, weights, "recurrent", hidden_) {
  const nn::View vectors = weights.matrix("embedding.weight");
  if (vectors.rows != pieces.size()) {
    throw std::invalid_argument("the vocabulary has " + std::to_string(pieces.size()) +
                                " entries, but the weights have " + std::to_string(vectors.rows));
  }
  const std::size_t states = recurrent_.outputs();
  // The input layer is linear, so its share of each piece's vector is worked out here, once.
  const nn::View input = weights.matrix("input.weight", hidden_, vectors.columns + kFeatures);
  embedding_.reshape(vectors.rows, hidden_);
  nn::Linear(kernels, {input.slice(0, vectors.columns)})(vectors.data, vectors.stride, vectors.rows,
                                                         embedding_[0], hidden_);
  input_ = {
      kernels, {input.slice(vectors.columns, kFeatures)}, {weights.vector("input.bias", hidden_)}};
  convolution_ = {kernels, weights, "convolution", hidden_};
  sentence_ = {kernels, weights, "sentence", hidden_ + 2 * states, hidden_};
  salience_ = {kernels, weights, "salience", hidden_, 1};
  length_ = {kernels, weights, "length", states, 1};
  word_key_ = {kernels, weights, "word_key", hidden_, head_};
  sentence_key_ = {kernels, weights, "sentence_key", hidden_, head_};
  stem_key_ = {kernels, weights, "stem_key", head_, head_};
  chances_ = {kernels, weights, "chances", head_, 2};
}

// One thread's buffers.
class Network::Pass {
 public:
  Pass(const Network& network, Job& job)
      : n_(network), k_(network.kernels_), job_(job), reader_(network.pieces_) {}

  Forecast operator()(std::span<const std::string_view> sentences) {
    Forecast out;
    if (sentences.empty()) return out;
    reader_.read(sentences, document_);
    read_words();
    if (document_.grams.stems.size() > kLongText) document_.features = {};
    read_sentences(out);
    predict_words(out);
    out.grams = std::move(document_.grams);
    return out;
  }

 private:
  // Fills keys_ with a row for each word, and means_ with one for each sentence.
  void read_words() {
    const Grams& grams = document_.grams;
    const std::size_t words = grams.stems.size(), h = n_.hidden_;
    keys_.reshape(words, n_.head_);
    means_.zero(grams.sentences(), h);
    for (std::size_t first = 0, s = 0; first < words; first += kBlockWords) {
      job_.checkpoint();
      // The convolution needs a word on either side of the block, or zeros at the document's ends.
      const std::size_t count = std::min(kBlockWords, words - first);
      const std::size_t from = first - (first > 0), to = std::min(first + count + 1, words);
      lower_.reshape(count + 2 + count % 2, h);
      std::fill_n(lower_[0], h, 0.f);
      std::fill(lower_[count + 1], lower_[lower_.rows()], 0.f);
      n_.input_(document_.features[from], kFeatures, to - from, lower_[first == 0], h);
      for (std::size_t i = from; i < to; ++i) {
        const float* later = n_.embedding_[document_.pieces[std::min(i + kAhead, words - 1)][0]];
        for (std::size_t k = 0; k < h; k += 16) __builtin_prefetch(later + k);
        const auto pieces = document_.pieces[i];
        for (const auto id : pieces)
          k_.add(lower_[i + 1 - first], n_.embedding_[id], 1.f / pieces.size(), h);
      }
      k_.relu(lower_[0], lower_.size());
      n_.convolution_(lower_, upper_, products_);
      k_.relu(upper_[0], upper_.size());
      k_.add(upper_[0], lower_[1], 1, upper_.size());
      n_.word_key_(upper_[0], h, count, keys_.blank(first), n_.head_);
      keys_.keep(first, count);
      for (std::size_t i = 0; i < count; ++i) {
        while (std::size_t(grams.offsets[s + 1]) <= first + i) ++s;
        k_.add(means_[s], upper_[i], 1.f / grams.length(s), h);
      }
    }
  }

  // Leaves the sentences' vectors in upper_.
  void read_sentences(Forecast& out) {
    const std::size_t count = means_.rows(), h = n_.hidden_, width = n_.recurrent_.outputs();
    const std::int64_t offsets[] = {0, std::int64_t(count)};
    n_.recurrent_(means_, offsets, lower_, scratch_, job_);
    whole_.zero(1, width);
    for (std::size_t s = 0; s < count; ++s) k_.add(whole_[0], lower_[s], 1.f / count, width);
    upper_.reshape(count, h);
    for (std::size_t first = 0; first < count; first += kBlockSentences) {
      inputs_.reshape(std::min(kBlockSentences, count - first), h + 2 * width);
      for (std::size_t i = 0, s = first; i < inputs_.rows(); ++i, ++s) {
        std::copy_n(whole_[0], width,
                    std::copy_n(lower_[s], width, std::copy_n(means_[s], h, inputs_[i])));
      }
      n_.sentence_(inputs_[0], inputs_.columns(), inputs_.rows(), upper_[first], h);
    }
    k_.relu(upper_[0], upper_.size());
    out.sentences = std::vector<float>(count);
    n_.salience_(upper_[0], h, count, out.sentences.data(), 1);
    to_chances(out.sentences);
    n_.length_(whole_[0], width, 1, &out.length, 1);
    out.length = std::exp(std::clamp(out.length, 0.f, 12.f));
  }

  // Whether the reference has a word is a fact about its stem, so its occurrences pool their keys.
  void predict_words(Forecast& out) {
    const Grams& grams = document_.grams;
    const std::size_t width = n_.head_;
    n_.sentence_key_(upper_, lower_);
    counts_.assign(grams.stem_count, 0);
    for (const auto stem : grams.stems) ++counts_[stem];
    inputs_.zero(grams.stem_count, width);
    const std::size_t words = grams.stems.size();
    for (std::size_t first = 0, s = 0; first < words; first += kBlockWords) {
      const std::size_t count = std::min(kBlockWords, words - first);
      float* key = keys_.block(first, count);
      for (std::size_t i = first; i < first + count; ++i, key += width) {
        while (std::size_t(grams.offsets[s + 1]) <= i) ++s;
        k_.add(key, lower_[s], 1, width);
        k_.relu(key, width);
        k_.add(inputs_[grams.stems[i]], key, 1.f / counts_[grams.stems[i]], width);
      }
      keys_.keep(first, count);
    }
    n_.stem_key_(inputs_, lower_);
    out.chances.resize(2 * words);
    for (std::size_t first = 0; first < words; first += kBlockWords) {
      const std::size_t count = std::min(kBlockWords, words - first);
      float* keys = keys_.block(first, count);
      for (std::size_t i = 0; i < count; ++i)
        k_.add(keys + i * width, lower_[grams.stems[first + i]], 1, width);
      k_.relu(keys, count * width);
      n_.chances_(keys, width, count, &out.chances[2 * first], 2);
    }
    to_chances(out.chances);
  }

  // sigmoid(x) = (1 + tanh(x / 2)) / 2
  void to_chances(std::vector<float>& logits) {
    for (float& value : logits) value /= 2;
    k_.tanh(logits.data(), logits.size());
    for (float& value : logits) value = (1 + value) / 2;
  }

  const Network& n_;
  const nn::Kernels& k_;
  Job& job_;
  Reader reader_;
  Document document_;
  nn::Matrix inputs_, lower_, upper_, means_, whole_;
  Keys keys_;
  nn::Convolution::Scratch products_;
  nn::BiLstm::Scratch scratch_;
  std::vector<std::int32_t> counts_;
};

std::vector<Forecast> Network::forecast(const Ragged<std::string_view>& documents, Job& job) const {
  std::vector<Forecast> forecasts(documents.size());
  parallel_for(job, documents.size(), 1, [&] {
    return
        [&, pass = Pass(*this, job)](std::size_t d) mutable { forecasts[d] = pass(documents[d]); };
  });
  return forecasts;
}

}  // namespace factsum::scorer
