#include "text/stems.hpp"

#include "text/bytes.hpp"
#include "text/porter.hpp"

namespace factsum {

std::string_view stem_of(std::string_view word, std::string& scratch) {
  if (word.size() <= 3) return word;
  if (scratch.size() < word.size() + 16) scratch.resize(2 * word.size() + 16);
  for (std::size_t at = 0; at < word.size(); at += 16) {
    const Bytes letters = load_bytes(word.data() + at);
    if (top_bits(letters & first_bytes(std::min<std::size_t>(word.size() - at, 16)))) return word;
    std::memcpy(scratch.data() + at, &letters, 16);
  }
  const std::size_t length = porter_stem(scratch.data(), word.size());
  return {scratch.data(), length};
}

Token Stems::add(std::string_view word) {
  return stems_.get(stem_of(word, scratch_), [&] { return next_++; });
}

}  // namespace factsum
