#include "bindings/candidates.hpp"
#include "rouge/oracle.hpp"
#include "rouge/pairs.hpp"
#include "text/porter.hpp"

namespace factsum::bindings {
namespace {

TokenRules rules_of(bool stem, bool any_script) {
  return {stem, any_script ? Alphabet::kAny : Alphabet::kAscii};
}

py::tuple rouge(py::handle predictions, py::handle references, const std::vector<int>& types,
                bool stem, bool any_script, int threads) {
  Texts texts;
  const auto predicted = texts.code_points(predictions), expected = texts.code_points(references);
  auto [scores, doubts] = run_job(threads, [&](Job& job) {
    return score_pairs(predicted, expected, types, rules_of(stem, any_script), job);
  });
  py::list one_line, wide;
  for (std::size_t place = 0; place < doubts.size(); ++place) {
    if (doubts[place] & kOneLine) one_line.append(place);
    if (doubts[place] & kWide) wide.append(place);
  }
  return py::make_tuple(to_array<double>(std::move(scores), {types.size(), predicted.size(), 3}),
                        one_line, wide);
}

py::tuple oracle(py::handle sentences, py::handle reference, std::size_t most, bool exact,
                 std::int64_t budget) {
  Texts texts;
  const auto source = texts.views(sentences);
  const auto summary = texts.view(reference);
  const auto best = run_job(1, [&](Job& job) {
    Coverage::Reader reader(job);
    const Coverage coverage(source, summary, reader);
    return exact ? exact_oracle(coverage, most, budget, job) : greedy_oracle(coverage, most, job);
  });
  return py::make_tuple(best.members, best.score, best.optimal);
}

}  // namespace

void bind_rouge(py::module_& module) {
  module.def("rouge", &rouge);
  module.def("candidates", [](const py::list& requests, int threads) {
    return candidates(requests, threads, enumerate_batch);
  });
  module.def("all_strings", [](const py::list& items) {
    return std::ranges::all_of(items_of(items),
                               [](PyObject* item) { return PyUnicode_Check(item); });
  });
  module.def("oracle", &oracle);
  module.def("stem", [](std::string word) {
    porter_stem(word);
    return word;
  });
  module.def("perl_stem", &perl_stem);
}

}  // namespace factsum::bindings
