#include "scorer/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace factsum::scorer {
namespace {

// Marks on a word, from the punctuation before it.
enum : std::uint8_t { kComma = 1, kBreak = 2, kQuoted = 4, kBracketed = 8, kNumber = 16 };
// Marks on a sentence.
enum : std::uint8_t { kHasQuote = 1, kAsks = 2, kUnfinished = 4 };

constexpr std::size_t kLeadSentences = 3;

float log_count(std::size_t count) {
  static const auto kTable = [] {
    std::array<float, 256> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = std::log(float(n));
    return table;
  }();
  return count < kTable.size() ? kTable[count] : std::log(float(count));
}

// The marks of the word after `gap`, given those of the word before it.
std::uint8_t cross(std::string_view gap, std::uint8_t marks, bool& saw_quote) {
  marks &= kQuoted | kBracketed;
  for (std::size_t i = 0; i < gap.size(); ++i) {
    const char c = gap[i];
    if (c == ' ') continue;
    const bool doubled = i + 1 < gap.size() && gap[i + 1] == c;
    if (c == '"' || ((c == '`' || c == '\'') && doubled)) {
      marks ^= kQuoted;
      saw_quote = true;
      i += c != '"';
    } else if (c == ',') {
      marks |= kComma;
    } else if (c == ':' || c == ';' || (c == '-' && doubled)) {
      marks |= kBreak;
    } else if (c == '(' || c == '[') {
      marks |= kBracketed;
    } else if (c == ')' || c == ']') {
      marks &= ~kBracketed;
    }
  }
  return marks;
}

}  // namespace

// Scanner::scan() with "did n't" closed up to "didn't". It passes the text that it scanned too.
template <class Visit>
void Reader::scan(std::string_view text, Visit visit) {
  constexpr std::string_view kSplit = " n't";
  if (text.find(kSplit) != text.npos) {
    joined_.clear();
    for (std::size_t at; (at = text.find(kSplit)) != text.npos; text.remove_prefix(at + 1)) {
      joined_ += text.substr(0, at);
    }
    text = joined_ += text;
  }
  std::size_t end = 0;
  scanner_.scan(text, [&](std::string_view word, std::size_t offset) {
    visit(text.substr(end, offset - end), word);
    end = offset + word.size();
  });
  visit(text.substr(end), std::string_view());
}

void Reader::read(std::span<const std::string_view> sentences, Document& out) {
  for (const Token id : global_ids_) local_ids_[id] = -1;
  global_ids_.clear();
  word_marks_.clear();
  sentence_marks_.clear();
  out.grams = {};
  out.pieces.clear();
  for (const std::string_view sentence : sentences) {
    std::uint8_t marks = 0;
    bool saw_quote = false;
    scan(sentence, [&](std::string_view gap, std::string_view word) {
      marks = cross(gap, marks, saw_quote);
      if (word.empty()) {
        const bool asks = gap.find_first_of("?!") != gap.npos, stops = gap.find('.') != gap.npos;
        sentence_marks_.push_back(saw_quote * kHasQuote | asks * kAsks |
                                  (!asks && !stops) * kUnfinished);
        return;
      }
      const std::int32_t row = words_.get(word, [&] {
        pieces_.split(word, word_pieces_.values);
        word_pieces_.end_row();
        word_stems_.push_back(stemmer_.intern(word));
        local_ids_.resize(stemmer_.size(), -1);
        return static_cast<std::int32_t>(word_stems_.size() - 1);
      });
      std::int32_t& stem = local_ids_[word_stems_[row]];
      if (stem < 0) {
        stem = static_cast<std::int32_t>(global_ids_.size());
        global_ids_.push_back(word_stems_[row]);
      }
      out.grams.stems.push_back(stem);
      out.pieces.push_row(word_pieces_[row]);
      word_marks_.push_back(marks | (word[0] >= '0' && word[0] <= '9') * kNumber);
    });
    out.grams.offsets.push_back(out.grams.stems.size());
  }
  count_grams(out);
  describe(out);
}

void Reader::count_grams(Document& document) {
  Grams& grams = document.grams;
  const std::size_t words = grams.stems.size();
  bigram_ids_.reset(words);
  trigram_ids_.reset(words);
  grams.bigrams.assign(words, -1);
  trigrams_.assign(words, -1);
  for (std::size_t s = 0; s < grams.sentences(); ++s) {
    const auto end = grams.offsets[s + 1];
    for (auto i = grams.offsets[s]; i + 1 < end; ++i) {
      grams.bigrams[i] = bigram_ids_.add(grams.stems[i], grams.stems[i + 1]) - 1;
      if (i + 2 < end) trigrams_[i] = trigram_ids_.add(grams.bigrams[i], grams.stems[i + 2]) - 1;
    }
  }
  grams.stem_count = static_cast<std::int32_t>(global_ids_.size());
  grams.bigram_count = bigram_ids_.size();
}

void Reader::describe(Document& document) {
  const Grams& grams = document.grams;
  const std::size_t words = grams.stems.size(), sentences = grams.sentences();
  struct Tally {
    std::size_t count = 0, first_word = 0, first_sentence = 0, last_sentence = 0, sentences = 0,
                in_lead = 0;
  };
  // Item 0 stands for the missing n-gram, -1, and stays empty.
  std::vector<Tally> stems(grams.stem_count + 1), bigrams(grams.bigram_count + 1);
  std::vector<std::int32_t> trigrams(trigram_ids_.size() + 1);
  for (std::size_t s = 0; s < sentences; ++s) {
    for (auto i = grams.offsets[s]; i < grams.offsets[s + 1]; ++i) {
      const auto note = [&](Tally& tally) {
        if (tally.count++ == 0) tally.first_word = i, tally.first_sentence = s;
        tally.sentences += tally.count == 1 || tally.last_sentence != s;
        tally.last_sentence = s;
        tally.in_lead += s < kLeadSentences;
      };
      note(stems[grams.stems[i] + 1]);
      if (grams.bigrams[i] >= 0) note(bigrams[grams.bigrams[i] + 1]);
      if (trigrams_[i] >= 0) ++trigrams[trigrams_[i] + 1];
    }
  }

  // Counts stop growing near the largest seen in training, so that a book looks like a long paper.
  const auto scaled = [](std::size_t count, float by) {
    return std::min(log_count(count) / by, 2.5f);
  };
  document.features.reshape(words, kFeatures);
  for (std::size_t s = 0; s < sentences; ++s) {
    const std::size_t first = grams.offsets[s], length = grams.length(s);
    const std::uint8_t sentence_marks = sentence_marks_[s];
    for (std::size_t i = first; i < first + length; ++i) {
      const Tally &stem = stems[grams.stems[i] + 1], &bigram = bigrams[grams.bigrams[i] + 1];
      const Tally& previous = bigrams[i > first ? grams.bigrams[i - 1] + 1 : 0];
      const auto has = [](std::uint8_t marks, std::uint8_t mark) {
        return float((marks & mark) != 0);
      };
      const float features[kFeatures] = {
          scaled(stem.count, 2),
          scaled(bigram.count, 2),
          scaled(previous.count, 2),
          scaled(trigrams[trigrams_[i] + 1], 2),
          float(stem.sentences) / float(sentences),
          float(stem.first_word < i),
          float(bigram.count > 0 && bigram.first_word < i),
          scaled(stem.first_sentence + 1, 3),
          scaled(stem.in_lead + 1, 1),
          float(i - first) / float(length),
          float(i == first),
          scaled(s + 1, 3),
          float(s) / float(sentences),
          scaled(length, 3),
          scaled(words, 4) - 1.5f,
          scaled(document.pieces[i].size(), 1),
          has(word_marks_[i], kComma),
          has(word_marks_[i], kBreak),
          has(word_marks_[i], kQuoted),
          has(word_marks_[i], kBracketed),
          has(word_marks_[i], kNumber),
          has(sentence_marks, kHasQuote),
          has(sentence_marks, kAsks),
          has(sentence_marks, kUnfinished),
      };
      std::copy_n(features, kFeatures, document.features[i]);
    }
  }
}

Labels Reader::label(const Document& document, std::string_view reference) {
  const Grams& grams = document.grams;
  std::vector<std::uint8_t> stems(grams.stem_count), bigrams(grams.bigram_count + 1);
  Labels labels;
  std::int32_t previous = -1;
  scan(reference, [&](std::string_view, std::string_view word) {
    if (word.empty()) return;
    ++labels.reference_length;
    const std::size_t id = stemmer_.intern(word);
    const std::int32_t stem = id < local_ids_.size() ? local_ids_[id] : -1;
    if (stem >= 0) stems[stem] = 1;
    if (const auto bigram = bigram_ids_.find(previous, stem)) bigrams[bigram] = 1;
    previous = stem;
  });
  for (std::size_t i = 0; i < grams.stems.size(); ++i) {
    labels.found.push_back(stems[grams.stems[i]]);
    labels.found.push_back(bigrams[grams.bigrams[i] + 1]);
  }
  return labels;
}

}  // namespace factsum::scorer
