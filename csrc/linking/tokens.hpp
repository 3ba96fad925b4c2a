// The editor's tokens. tests/kernels/test_linking_kernels.py has the same rules as one pattern.
#pragma once

#include <string_view>
#include <vector>

namespace factsum::linking {

// The text comes as one byte for each code point: ASCII as itself, and any other by its class.
enum Class : char {
  kLetter = '\x80',
  kAccent,  // a combining one
  kDigit,
  kApostrophe,
  kSpace,
  kOther,
};

struct Span {
  std::size_t start, end;
};

// Words, numbers, initials, addresses, code and single marks. Markdown emphasis, link targets and
// HTML tags are passed over.
std::vector<Span> split_tokens(std::string_view classes);

}  // namespace factsum::linking
