// FactEditor's oracle actions: Keep, Drop and Gen from a longest common subsequence.
//
// Tie rule. Read both sequences from the start. Equal tokens are kept. Otherwise the draft's token
// is dropped, unless that shortens the subsequence; then the revision's token is generated. Last,
// within each gap, every Gen is moved before any Drop.
#pragma once

#include "lcs/action.hpp"
#include "runtime/job.hpp"
#include "runtime/ragged.hpp"

namespace factsum {

// Row i of each input is pair i. Ids are small and not negative: they index a table.
// A row is appended to `actions` for each.
void align_batch(const Ragged<std::int32_t>& drafts, const Ragged<std::int32_t>& revisions,
                 Ragged<std::uint8_t>& actions, Job& job);

}  // namespace factsum
