// A text as Python holds it, so that threads can encode it without the interpreter.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace factsum {

struct CodePoints {
  CodePoints(std::string_view utf8) : data(utf8.data()), size(utf8.size()) {}
  CodePoints(const void* data, std::size_t size, int width)
      : data(data), size(size), width(width) {}

  // Valid until `scratch` changes. A lone surrogate is encoded like any other code point.
  std::string_view utf8(std::string& scratch) const;

  const void* data;
  std::size_t size;
  int width = 0;  // bytes for each code point: 1, 2 or 4; or 0 if it is UTF-8 already
};

}  // namespace factsum
