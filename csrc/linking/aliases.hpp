// Where names occur in a text, by letters and digits alone, so that "A S Roma" is "A.S. Roma".
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace factsum::linking {

// Tokens `first` to `last`, exclusive, spell an alias.
struct Occurrence {
  std::size_t alias, first, last;
};

// `keys` are the tokens' spellings; a mark's is empty. An occurrence starts and ends with a whole
// key. They are in the order of the aliases, then of the text. The time is about linear in both.
std::vector<Occurrence> find_aliases(std::span<const std::string_view> keys,
                                     std::span<const std::string_view> aliases);

}  // namespace factsum::linking
