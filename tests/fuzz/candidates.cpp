// Incremental enumeration against scoring each set afresh, and the oracle against enumeration.
#include "rouge/candidates.hpp"

#include <cmath>

#include "check.hpp"
#include "rouge/oracle.hpp"
#include "rouge/pairs.hpp"

using namespace factsum;

// A byte is a one-letter word, a line break, or the end of a text. The first text is the reference.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<std::string> texts(1);
  for (std::size_t i = 0; i < size; ++i) {
    const int code = data[i] % 32;
    if (code < 26) texts.back() += {char('a' + code), ' '};
    if (code == 26) texts.back() += '\n';
    if (code > 29 && texts.size() < 8) texts.emplace_back();
  }
  const std::vector<std::string_view> sentences(texts.begin() + 1, texts.end());
  const CodePoints reference[] = {std::string_view(texts[0])};
  const std::int32_t sizes[] = {1, 2, 3, 4};
  const int types[] = {1, 2, kRougeLsum};

  Job job(1);
  Coverage::Reader reader(job);
  const Coverage coverage(sentences, texts[0], reader);
  const Candidates found = enumerate_candidates(coverage, sizes, 1000, job);
  check(found.scores.size() == count_sets(coverage.size(), sizes), "every set is there");
  check(std::ranges::is_sorted(found.scores, std::greater()), "the best come first");
  for (std::size_t c = 0; c < found.scores.size(); ++c) {
    std::string joined;
    for (std::size_t k = 0; k < found.width && found.members[c * found.width + k] >= 0; ++k) {
      joined += texts[1 + found.members[c * found.width + k]] + "\n";
    }
    const CodePoints prediction[] = {std::string_view(joined)};
    const auto s = score_pairs(prediction, reference, types, {}, job).scores;
    const double mean = (s[0].fmeasure + s[1].fmeasure + s[2].fmeasure) / 3;
    check(std::abs(found.scores[c] - mean) < 1e-12, "scores agree");
  }
  const Oracle best = exact_oracle(coverage, 4, 1 << 30, job);
  check(best.optimal && best.score == (found.scores.empty() ? 0 : found.scores[0]),
        "the oracle is best");
  return 0;
}
