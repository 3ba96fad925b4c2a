// FactEditor's oracle actions: Keep, Drop and Gen from a longest common subsequence.
//
// Tie rule. Read both sequences from the start. Equal tokens are kept. Otherwise the draft's token
// is dropped, unless that shortens the subsequence; then the revision's token is generated. Last,
// within each gap, every Gen is moved before any Drop.
#pragma once

#include "lcs/action.hpp"
#include "lcs/lcs.hpp"
#include "runtime/ragged.hpp"

namespace factsum {

// Ids are small and not negative: they index a table.
class Aligner {
 public:
  explicit Aligner(Job& job) : lcs_(job) {}

  // `out` has room for an action a token, and is all Keep. Returns the end of the actions.
  std::uint8_t* operator()(Lcs::Symbols draft, Lcs::Symbols revision, std::uint8_t* out);

 private:
  Lcs lcs_;
  std::vector<std::int32_t> reversed_;
};

// Row i of each input is pair i. A row is appended to `actions` for each.
void align_batch(const Ragged<std::int32_t>& drafts, const Ragged<std::int32_t>& revisions,
                 Ragged<std::uint8_t>& actions, Job& job);

}  // namespace factsum
