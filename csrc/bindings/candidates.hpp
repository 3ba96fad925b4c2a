// candidates(), over either device's kernel.
#pragma once

#include "bindings/convert.hpp"
#include "rouge/candidates.hpp"

namespace factsum::bindings {

inline std::vector<std::int32_t> as_ints(py::handle numbers) {
  const py::object items = as_sequence(numbers);
  std::vector<std::int32_t> all;
  all.reserve(items_of(items).size());
  for (PyObject* item : items_of(items)) all.push_back(as_int(item));
  return all;
}

// A request is (sentences, pool, reference, sizes, top). The sets are made of the sentences whose
// numbers are in `pool`, or of all if it is empty. `kernel(requests, job)` enumerates them.
template <class Kernel>
py::list candidates(const py::list& given, int threads, Kernel kernel) {
  Texts texts;
  std::vector<Enumeration> requests;
  std::vector<std::vector<std::int32_t>> numbers;
  requests.reserve(given.size()), numbers.reserve(given.size());
  for (const py::handle item : given) {
    const auto fields = item.cast<py::tuple>();
    const py::object source = as_sequence(fields[0]);
    const auto& pool = numbers.emplace_back(as_ints(fields[1]));
    std::vector<std::string_view> sentences(pool.empty() ? items_of(source).size() : pool.size());
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      const std::size_t number = pool.empty() ? i : pool[i];
      if (number >= items_of(source).size()) throw std::invalid_argument("no such sentence");
      sentences[i] = texts.view(items_of(source)[number]);
    }
    requests.push_back({std::move(sentences), texts.view(fields[2]), as_ints(fields[3]),
                        fields[4].cast<std::size_t>()});
    const auto& sizes = requests.back().sizes;
    if (!std::ranges::is_sorted(sizes) || (!sizes.empty() && sizes.front() < 1))
      throw std::invalid_argument("sizes must be positive and sorted");
  }
  auto all = run_job(threads, [&](Job& job) { return kernel(requests, job); });
  py::list results(all.size());
  for (std::size_t d = 0; d < all.size(); ++d) {
    auto& [width, members, scores] = all[d];
    if (!numbers[d].empty()) {
      for (auto& member : members) member = member < 0 ? member : numbers[d][member];
    }
    const std::size_t count = scores.size();
    results[d] = py::make_tuple(to_array<std::int32_t>(std::move(members), {count, width}),
                                to_array(std::move(scores)));
  }
  return results;
}

}  // namespace factsum::bindings
