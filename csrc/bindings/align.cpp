#include "lcs/align.hpp"

#include "bindings/align.hpp"

namespace factsum::bindings {

// Converted before they are aligned: few enough that their ids stay in the cache.
constexpr std::size_t kTokensPerThread = 1 << 15;

void bind_align(py::module_& module) {
  module.def("align", [](const py::list& drafts, const py::list& revisions, int threads) {
    return align(drafts, revisions, threads, kTokensPerThread * threads, align_batch);
  });
}

}  // namespace factsum::bindings
