#include "linking/aliases.hpp"

#include <algorithm>
#include <numeric>
#include <string>

namespace factsum::linking {

std::vector<Occurrence> find_aliases(std::span<const std::string_view> keys,
                                     std::span<const std::string_view> aliases) {
  std::vector<std::size_t> sorted(aliases.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  const auto spelling = [&](std::size_t alias) { return aliases[alias]; };
  std::ranges::sort(sorted, {}, spelling);

  std::vector<Occurrence> found;
  std::string joined;
  for (std::size_t first = 0; first < keys.size(); ++first) {
    if (keys[first].empty()) continue;
    joined.clear();
    auto next = sorted.begin();  // the first alias that the tokens so far may begin
    for (std::size_t last = first; last < keys.size(); ++last) {
      if (keys[last].empty()) continue;
      joined += keys[last];
      next = std::ranges::lower_bound(next, sorted.end(), std::string_view(joined), {}, spelling);
      for (; next != sorted.end() && aliases[*next] == joined; ++next)
        found.push_back({*next, first, last + 1});
      if (next == sorted.end() || !aliases[*next].starts_with(joined)) break;
    }
  }
  std::ranges::stable_sort(found, {}, &Occurrence::alias);
  return found;
}

}  // namespace factsum::linking
