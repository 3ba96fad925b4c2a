// ROUGE (Lin, 2004) of predictions against references, as the rouge-score package computes it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rouge/reference.hpp"
#include "rouge/score.hpp"
#include "runtime/job.hpp"
#include "text/code_points.hpp"

namespace factsum {

// A ROUGE type is the n of ROUGE-n, or one of these.
constexpr int kRougeL = 0, kRougeLsum = -1, kRougeSU4 = -2;

// What may make a text's score too low, for the caller to look into.
enum Doubt : std::uint8_t { kOneLine = 1, kWide = 2 };  // wide: its UTF-8 is a quarter longer

struct PairScores {
  std::vector<Score> scores;         // of type t for pair i at t * pairs + i
  std::vector<std::uint8_t> doubts;  // about each pair's prediction, then its reference
};

PairScores score_pairs(std::span<const CodePoints> predictions,
                       std::span<const CodePoints> references, std::span<const int> types,
                       TokenRules rules, Job& job);

}  // namespace factsum
