#include "text/code_points.hpp"

#include <span>

namespace factsum {
namespace {

template <class Unit>
char* encode(const void* data, std::size_t size, char* out) {
  for (const std::uint32_t code : std::span(static_cast<const Unit*>(data), size)) {
    if (code < 0x80) [[likely]] {
      *out++ = code;
      continue;
    }
    const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (0xff80 >> more) | (code >> 6 * more);
    for (int left = more; left-- > 0;) *out++ = 0x80 | ((code >> 6 * left) & 0x3f);
  }
  return out;
}

}  // namespace

std::string_view CodePoints::utf8(std::string& scratch) const {
  if (width == 0) return {static_cast<const char*>(data), size};
  if (scratch.size() < 4 * size) scratch.resize(4 * size);
  const auto encoder = width == 1   ? encode<std::uint8_t>
                       : width == 2 ? encode<std::uint16_t>
                                    : encode<std::uint32_t>;
  return {scratch.data(), encoder(data, size, scratch.data())};
}

}  // namespace factsum
