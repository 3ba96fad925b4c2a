#include "lcs/align.hpp"

#include "bindings/interner.hpp"

namespace factsum::bindings {
namespace {

// Converted before they are aligned: few enough that their ids stay in the cache.
constexpr std::size_t kTokensPerThread = 1 << 15;

py::tuple align(const py::tuple& drafts, const py::tuple& revisions, int threads) {
  if (drafts.size() != revisions.size()) {
    throw std::invalid_argument(std::to_string(drafts.size()) + " drafts but " +
                                std::to_string(revisions.size()) + " revisions");
  }
  Interner pairs;
  Ragged<std::uint8_t> actions;
  actions.offsets.reserve(drafts.size() + 1);
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    pairs.add(PyTuple_GET_ITEM(drafts.ptr(), i), PyTuple_GET_ITEM(revisions.ptr(), i), i);
    const std::size_t tokens = pairs.drafts.values.size() + pairs.revisions.values.size();
    const bool full =
        tokens >= kTokensPerThread * threads && pairs.drafts.size() >= std::size_t(threads);
    if (!full && i + 1 < drafts.size()) continue;
    run_job(threads, [&](Job& job) { align_batch(pairs.drafts, pairs.revisions, actions, job); });
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    pairs.drafts.clear();
    pairs.revisions.clear();
  }
  return py::make_tuple(to_array(std::move(actions.values)), to_array(std::move(actions.offsets)));
}

}  // namespace

void bind_align(py::module_& module) { module.def("align", &align); }

}  // namespace factsum::bindings
