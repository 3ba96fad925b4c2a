// The block scanner, and stemming on demand, against a byte-by-byte tokeniser that stems each word.
#include <algorithm>
#include <map>
#include <set>

#include "check.hpp"
#include "rouge/reference.hpp"
#include "text/porter.hpp"

using namespace factsum;

using Ids = std::map<std::string, Token>;

static Lines plain_tokens(std::string text, TokenRules rules, Ids& ids) {
  if (rules.alphabet == Alphabet::kAscii) {
    for (std::size_t at; (at = text.find("\xe2\x84\xaa")) != text.npos;) text.replace(at, 3, "k");
    for (std::size_t at; (at = text.find("\xc4\xb0")) != text.npos;) text.replace(at, 2, "i ");
  }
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
  const std::string_view halves[] = {text.substr(0, text.size() / 2), text.substr(text.size() / 2)};
  Reference reference(rules);
  for (int side = 0; side < 2; ++side) {  // the second finds what the first left behind
    Ids ids;
    const Lines known = plain_tokens(std::string(halves[side]), rules, ids);
    std::vector<Token> ours(ids.size());  // for each plain id
    const Lines other = plain_tokens(std::string(halves[1 - side]), rules, ids);
    reference.assign(halves[side]);
    check(reference.lines().offsets == known.offsets, "lines agree");
    check(reference.alphabet() == ours.size() + 1, "as many tokens differ");
    for (std::size_t i = 0; i < known.values.size(); ++i)
      ours[known.values[i]] = reference.tokens()[i];
    check(std::set(ours.begin(), ours.end()).size() == ours.size(), "different stems differ");
    ours.resize(ids.size());
    const auto agrees = [&](Tokens found, const Lines& plain) {
      return std::ranges::equal(found, plain.values, {}, {}, [&](Token id) { return ours[id]; });
    };
    Lines lines;
    reference.translate(halves[1 - side], lines);
    check(agrees(reference.tokens(), known) && agrees(lines.values, other) &&
              lines.offsets == other.offsets,
          "tokens agree");
  }
  return 0;
}
