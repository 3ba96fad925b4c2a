// WordPiece: a word as the longest known pieces, from left to right.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace factsum::scorer {

class Pieces {
 public:
  // Piece 0 stands for unknown words. A piece that continues a word starts with "##".
  explicit Pieces(const std::vector<std::string>& pieces) : size_(pieces.size()) {
    ids_.reserve(size_);
    for (std::size_t id = 1; id < size_; ++id) ids_.emplace(pieces[id], id);
  }

  std::size_t size() const { return size_; }

  // Appends the word's pieces to `out`.
  void split(std::string_view word, std::vector<std::int32_t>& out) const {
    const std::size_t before = out.size();
    std::string piece;
    for (std::size_t at = 0; at < word.size();) {
      const std::size_t prefix = at > 0 ? 2 : 0;
      piece.assign(prefix, '#').append(word.substr(at, kLongestPiece));
      auto found = ids_.end();
      while (piece.size() > prefix && (found = ids_.find(piece)) == ids_.end()) piece.pop_back();
      if (found == ids_.end() || word.size() > kLongestWord) {
        out.resize(before);
        out.push_back(0);
        return;
      }
      out.push_back(found->second);
      at += piece.size() - prefix;
    }
  }

 private:
  static constexpr std::size_t kLongestPiece = 24, kLongestWord = 100;  // bytes

  std::size_t size_;
  std::unordered_map<std::string, std::int32_t> ids_;
};

}  // namespace factsum::scorer
