// The choices of one greedy step, and their ties.
#pragma once

#include <cmath>

#include "lcs/action.hpp"
#include "runtime/portable.hpp"

namespace factsum::editor {

struct Step {
  std::int32_t action;
  std::int32_t word;  // Gen only, else -1
  std::int32_t row;   // the memory row that the word was copied from, else -1
  float probability;  // of the action, times that of the word
};

// Ties go to Keep, then Drop.
FACTSUM_PORTABLE Step choose_action(float keep, float drop, float gen, bool may_drop,
                                    bool may_gen) {
  Step step{kKeep, -1, -1, 0};
  float top = keep;
  if (may_drop && drop > top) step.action = kDrop, top = drop;
  if (may_gen && gen > top) step.action = kGen, top = gen;
  step.probability =
      1 / (expf(keep - top) + (may_drop ? expf(drop - top) : 0) + (may_gen ? expf(gen - top) : 0));
  return step;
}

// Ties go to the lower word id.
FACTSUM_PORTABLE bool likelier(float chance, std::int32_t word, float other,
                               std::int32_t its_word) {
  return chance > other || (chance == other && word < its_word);
}

}  // namespace factsum::editor
