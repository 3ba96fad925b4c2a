// A reference summary with its tokens renumbered densely, so that tables over them stay small.
#pragma once

#include "text/tokenizer.hpp"

namespace factsum {

class Reference {
 public:
  void assign(const Lines& text) {
    for (const Token token : known_) ids_[token] = 0;
    known_.clear();
    known_.reserve(text.values.size());
    lines_ = text;
    for (Token& token : lines_.values) {
      if (std::size_t(token) >= ids_.size()) ids_.resize(2 * std::size_t(token) + 128);
      if (ids_[token] == 0) {
        known_.push_back(token);
        ids_[token] = static_cast<Token>(known_.size());
      }
      token = ids_[token];
    }
  }

  // Renumbers a text from the same Tokenizer; tokens that the reference lacks become 0.
  void translate(Lines& text) const {
    for (Token& token : text.values) token = std::size_t(token) < ids_.size() ? ids_[token] : 0;
  }

  const Lines& lines() const { return lines_; }
  Tokens tokens() const { return lines_.values; }
  std::size_t alphabet() const { return known_.size() + 1; }

 private:
  Lines lines_;
  std::vector<Token> ids_, known_;
};

}  // namespace factsum
