// WordPiece: a word as the longest known pieces, from left to right.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/word_table.hpp"

namespace factsum::scorer {

class Pieces {
 public:
  // Piece 0 stands for unknown words. A piece that continues a word starts with "##".
  explicit Pieces(const std::vector<std::string>& pieces) : size_(pieces.size()) {
    for (std::size_t id = 1; id < size_; ++id) {
      const bool continues = pieces[id].starts_with("##");
      std::string piece = pieces[id].substr(continues ? 2 : 0);
      const std::size_t length = piece.size();
      if (length == 0 || piece.find('\0') != piece.npos) continue;
      piece.append(WordTable::kPadding, '\0');
      ids_[continues].get({piece.data(), length}, [&] { return std::int32_t(id); });
    }
  }

  std::size_t size() const { return size_; }

  // Appends the pieces of a word that a Scanner found to `out`.
  void split(std::string_view word, std::vector<std::int32_t>& out) const {
    const std::size_t before = out.size();
    for (std::size_t at = 0; at < word.size();) {
      std::string_view piece = word.substr(at, kLongestPiece);
      std::int32_t id = 0;
      while (!piece.empty() && (id = ids_[at > 0].find(piece)) == 0) piece.remove_suffix(1);
      if (id == 0 || word.size() > kLongestWord) {
        out.resize(before);
        out.push_back(0);
        return;
      }
      out.push_back(id);
      at += piece.size();
    }
  }

 private:
  static constexpr std::size_t kLongestPiece = 24, kLongestWord = 100;  // bytes

  std::size_t size_;
  WordTable ids_[2];  // the pieces that start a word, and those that continue one
};

}  // namespace factsum::scorer
