#pragma once

#include <cstdint>

namespace factsum {

enum Action : std::uint8_t { kKeep = 0, kDrop = 1, kGen = 2 };

}  // namespace factsum
