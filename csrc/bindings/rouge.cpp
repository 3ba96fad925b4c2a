#include "bindings/convert.hpp"
#include "rouge/candidates.hpp"
#include "rouge/oracle.hpp"
#include "rouge/pairs.hpp"
#include "text/porter.hpp"

namespace factsum::bindings {
namespace {

TokenRules rules_of(bool stem, bool any_script) {
  return {stem, any_script ? Alphabet::kAny : Alphabet::kAscii};
}

py::array_t<double> rouge(py::handle predictions, py::handle references,
                          const std::vector<int>& types, bool stem, bool any_script, int threads) {
  Texts texts;
  const auto predicted = texts.views(predictions), expected = texts.views(references);
  auto scores = run_job(threads, [&](Job& job) {
    return score_pairs(predicted, expected, types, rules_of(stem, any_script), job);
  });
  return to_array<double>(std::move(scores), {types.size(), predicted.size(), 3});
}

// Calls `search(coverage, job)` without the GIL.
template <class Search>
auto with_coverage(py::handle sentences, py::handle reference, int threads, Search search) {
  Texts texts;
  const auto source = texts.views(sentences);
  const auto summary = texts.view(reference);
  return run_job(threads, [&](Job& job) {
    Tokenizer tokenizer({});
    return search(Coverage(source, summary, tokenizer, job), job);
  });
}

// `numbers` are what the result calls the sentences, if not their places.
py::tuple candidates(py::handle sentences, const std::vector<std::int32_t>& numbers,
                     py::handle reference, const std::vector<std::int32_t>& sizes, std::size_t top,
                     int threads) {
  if (!std::ranges::is_sorted(sizes) || (!sizes.empty() && sizes.front() < 1)) {
    throw std::invalid_argument("sizes must be positive and sorted");
  }
  auto found =
      with_coverage(sentences, reference, threads, [&](const Coverage& coverage, Job& job) {
        return enumerate_candidates(coverage, sizes, top, job);
      });
  if (!numbers.empty()) {
    for (auto& member : found.members) member = member < 0 ? member : numbers.at(member);
  }
  const std::size_t count = found.scores.size();
  return py::make_tuple(to_array<std::int32_t>(std::move(found.members), {count, found.width}),
                        to_array(std::move(found.scores)));
}

py::tuple oracle(py::handle sentences, py::handle reference, std::size_t most, bool exact,
                 std::int64_t budget) {
  const auto best = with_coverage(sentences, reference, 1, [&](const Coverage& coverage, Job& job) {
    return exact ? exact_oracle(coverage, most, budget, job) : greedy_oracle(coverage, most, job);
  });
  return py::make_tuple(best.members, best.score, best.optimal);
}

}  // namespace

void bind_rouge(py::module_& module) {
  module.def("rouge", &rouge);
  module.def("candidates", &candidates);
  module.def("oracle", &oracle);
  module.def("stem", [](std::string word) {
    porter_stem(word);
    return word;
  });
}

}  // namespace factsum::bindings
