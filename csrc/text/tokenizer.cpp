#include "text/tokenizer.hpp"

#include <algorithm>

#include "text/porter.hpp"

namespace factsum {

void Tokenizer::tokenize(std::string_view text, Lines& lines) {
  if (rules_.alphabet == Alphabet::kAscii) text = respell(text);
  lines.clear();
  const auto end_line = [&] {
    if (std::ssize(lines.values) > lines.offsets.back()) lines.end_row();
  };
  std::size_t line_end = text.find('\n');
  scanner_.scan(text, [&](std::string_view word, std::size_t offset) {
    if (offset > line_end) {
      end_line();
      line_end = text.find('\n', offset);
    }
    lines.values.push_back(intern(word));
  });
  end_line();
}

Token Tokenizer::add(std::string_view word) {
  if (!rules_.stem) return next_++;
  const auto number = [&] { return next_++; };
  const auto is_ascii = [](unsigned char byte) { return byte < 128; };
  const bool ascii = rules_.alphabet == Alphabet::kAscii || std::ranges::all_of(word, is_ascii);
  if (word.size() <= 3 || !ascii) return stems_.get(word, number);
  stem_ = word;
  porter_stem(stem_);
  if (word.starts_with(stem_)) return stems_.get(word.substr(0, stem_.size()), number);
  const std::size_t length = stem_.size();
  stem_.append(WordTable::kPadding, '\0');
  return stems_.get({stem_.data(), length}, number);
}

// Python's lower() maps exactly two other characters into ASCII: the Kelvin sign to "k", and the
// dotted capital I to "i" and a combining dot, which ends the word.
std::string_view Tokenizer::respell(std::string_view text) {
  constexpr std::string_view kKelvin = "\xe2\x84\xaa", kDottedI = "\xc4\xb0";
  if (text.find(kKelvin) == text.npos && text.find(kDottedI) == text.npos) return text;
  respelled_.clear();
  while (!text.empty()) {
    const bool kelvin = text.starts_with(kKelvin), dotted = text.starts_with(kDottedI);
    respelled_ += kelvin ? "k" : dotted ? "i " : text.substr(0, 1);
    text.remove_prefix(kelvin ? kKelvin.size() : dotted ? kDottedI.size() : 1);
  }
  return respelled_;
}

}  // namespace factsum
