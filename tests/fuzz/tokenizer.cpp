// The block scanner, word table and stemmer cache against a byte-by-byte tokeniser.
#include "text/tokenizer.hpp"

#include <map>

#include "check.hpp"
#include "text/porter.hpp"

using namespace factsum;

static Lines plain_tokens(std::string text, TokenRules rules) {
  if (rules.alphabet == Alphabet::kAscii) {
    for (std::size_t at; (at = text.find("\xe2\x84\xaa")) != text.npos;) text.replace(at, 3, "k");
    for (std::size_t at; (at = text.find("\xc4\xb0")) != text.npos;) text.replace(at, 2, "i ");
  }
  std::map<std::string, Token> ids;
  Lines lines;
  std::string word;
  bool ascii = true;
  for (const unsigned char byte : text + "\n") {
    if (byte < 128 ? std::isalnum(byte) : rules.alphabet == Alphabet::kAny) {
      word += byte < 128 ? std::tolower(byte) : byte;
      ascii &= byte < 128;
      continue;
    }
    if (rules.stem && ascii && word.size() > 3) porter_stem(word);
    if (!word.empty()) lines.values.push_back(ids.emplace(word, ids.size()).first->second);
    if (byte == '\n' && std::ssize(lines.values) > lines.offsets.back()) lines.end_row();
    word.clear();
    ascii = true;
  }
  return lines;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const TokenRules rules{(data[0] & 1) != 0, data[0] & 2 ? Alphabet::kAny : Alphabet::kAscii};
  const std::string_view text(reinterpret_cast<const char*>(data + 1), size - 1);
  Tokenizer tokenizer(rules);
  const Lines expected = plain_tokens(std::string(text), rules);
  for (int pass = 0; pass < 2; ++pass) {  // the second finds every word in the table
    Lines lines;
    tokenizer.tokenize(text, lines);
    check(lines.values == expected.values && lines.offsets == expected.offsets, "tokens agree");
  }
  return 0;
}
