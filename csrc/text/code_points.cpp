#include "text/code_points.hpp"

#include <algorithm>
#include <span>

namespace factsum {
namespace {

template <class Unit>
char* encode(const void* data, std::size_t size, char* out) {
  for (std::span units(static_cast<const Unit*>(data), size); !units.empty();) {
    const auto block = units.first(std::min<std::size_t>(units.size(), 16));
    units = units.subspan(block.size());
    if (block.size() == 16) {
      Unit all = 0;
      char narrow[16];
#pragma GCC unroll 1  // so that it is vectorised
      for (int i = 0; i < 16; ++i) all |= block[i], narrow[i] = block[i];
      if (all < 0x80) {
        out = std::copy_n(narrow, 16, out);
        continue;
      }
    }
    for (const std::uint32_t code : block) {
      if (code < 0x80) {
        *out++ = code;
        continue;
      }
      const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      *out++ = (0xff80 >> more) | (code >> 6 * more);
      for (int left = more; left-- > 0;) *out++ = 0x80 | ((code >> 6 * left) & 0x3f);
    }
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
