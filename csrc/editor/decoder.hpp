// FactEditor's greedy loop: O(NM) for a draft of N words and M memory rows.
#pragma once

#include "editor/encoder.hpp"
#include "lcs/action.hpp"

namespace factsum::editor {

struct Step {
  std::int32_t action;
  std::int32_t word;  // Gen only, else -1
  std::int32_t row;   // the memory row that the word was copied from, else -1
  float probability;  // of the action, times that of the word
};

// A draft's steps end with the Keep of its end marker, where Drop is masked. Gen is masked after
// `max_run` in a row, so every draft is read to its end. Row 0 of a memory, the null row, is never
// copied. Ties go to Keep, then Drop, and to the lower word id.
Ragged<Step> decode(const Model& model, const Batch& batch, std::size_t max_run, Job& job);

}  // namespace factsum::editor
