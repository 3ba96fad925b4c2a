// align(), over either device's kernel.
#pragma once

#include "bindings/interner.hpp"

namespace factsum::bindings {

inline std::size_t count_pairs(const py::list& drafts, const py::list& revisions) {
  if (drafts.size() == revisions.size()) return drafts.size();
  throw std::invalid_argument(std::to_string(drafts.size()) + " drafts but " +
                              std::to_string(revisions.size()) + " revisions");
}

// Appends the actions of the pairs from `first` to `last`. It converts about `tokens_at_once`
// tokens, then calls `kernel(drafts, revisions, actions, job)` without the GIL.
template <class Kernel>
void align_range(const py::list& drafts, const py::list& revisions, std::size_t first,
                 std::size_t last, int threads, std::size_t tokens_at_once, Kernel kernel,
                 Ragged<std::uint8_t>& actions) {
  Interner interner;
  Ragged<std::int32_t> old_ids, new_ids;
  for (std::size_t i = first; i < last; ++i) {
    const py::object draft = drafts[i], revision = revisions[i];  // checked: the lists may change
    interner.number(draft.ptr(), revision.ptr(), i);
    old_ids.push_row(interner.draft());
    new_ids.push_row(interner.revision());
    const std::size_t tokens = old_ids.values.size() + new_ids.values.size();
    const bool full = tokens >= tokens_at_once && old_ids.size() >= std::size_t(threads);
    if (!full && i + 1 < last) continue;
    run_job(threads, [&](Job& job) { kernel(old_ids, new_ids, actions, job); });
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    old_ids.clear(), new_ids.clear();
  }
}

inline py::tuple to_arrays(Ragged<std::uint8_t>&& actions) {
  return py::make_tuple(to_array(std::move(actions.values)), to_array(std::move(actions.offsets)));
}

}  // namespace factsum::bindings
