// align(), over either device's kernel.
#pragma once

#include "bindings/interner.hpp"

namespace factsum::bindings {

// Converts about `tokens_at_once` tokens, then calls `kernel(drafts, revisions, actions, job)`.
template <class Kernel>
py::tuple align(const py::list& drafts, const py::list& revisions, int threads,
                std::size_t tokens_at_once, Kernel kernel) {
  if (drafts.size() != revisions.size()) {
    throw std::invalid_argument(std::to_string(drafts.size()) + " drafts but " +
                                std::to_string(revisions.size()) + " revisions");
  }
  Interner pairs;
  Ragged<std::uint8_t> actions;
  actions.offsets.reserve(drafts.size() + 1);
  actions.values.reserve(std::min(tokens_at_once, 64 * drafts.size()));
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    const py::object draft = drafts[i], revision = revisions[i];  // checked: the lists may change
    pairs.add(draft.ptr(), revision.ptr(), i);
    const std::size_t tokens = pairs.drafts.values.size() + pairs.revisions.values.size();
    const bool full = tokens >= tokens_at_once && pairs.drafts.size() >= std::size_t(threads);
    if (!full && i + 1 < drafts.size()) continue;
    run_job(threads, [&](Job& job) { kernel(pairs.drafts, pairs.revisions, actions, job); });
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    pairs.drafts.clear();
    pairs.revisions.clear();
  }
  return py::make_tuple(to_array(std::move(actions.values)), to_array(std::move(actions.offsets)));
}

}  // namespace factsum::bindings
