// FactEditor's greedy loop: O(NM) for a draft of N words and M memory rows.
#pragma once

#include "editor/encoder.hpp"
#include "editor/rules.hpp"

namespace factsum::editor {

// A draft's steps end with the Keep of its end marker, where Drop is masked. Gen is masked after
// `max_run` in a row, so every draft is read to its end. Row 0 of a memory, the null row, is never
// copied.
Ragged<Step> decode(const Model& model, const Batch& batch, std::size_t max_run, Job& job);

}  // namespace factsum::editor
