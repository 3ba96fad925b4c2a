// ROUGE (Lin, 2004) of predictions against references, as the rouge-score package computes it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rouge/score.hpp"
#include "runtime/job.hpp"
#include "text/tokenizer.hpp"

namespace factsum {

// A ROUGE type is the n of ROUGE-n, or one of these.
constexpr int kRougeL = 0, kRougeLsum = -1;

// The score of type t for pair i is item t * pairs + i.
std::vector<Score> score_pairs(std::span<const std::string_view> predictions,
                               std::span<const std::string_view> references,
                               std::span<const int> types, TokenRules rules, Job& job);

}  // namespace factsum
