// decode(), over either device's kernel.
#pragma once

#include "bindings/convert.hpp"
#include "editor/decoder.hpp"

namespace factsum::bindings {

// Returns a row of four 32-bit fields for each step, and each draft's offset.
template <class Model>
py::tuple decode_batch(const Model& model, py::handle drafts, py::handle memories,
                       std::size_t max_run, int threads) {
  editor::Batch batch;
  for (const py::handle draft : drafts) push_ids(draft, batch.drafts);
  for (const py::handle memory : memories) {
    for (const py::handle row : memory) push_ids(row, batch.rows);
    batch.memories.push_back(batch.rows.size());
  }
  auto steps = run_job(threads, [&](Job& job) { return decode(model, batch, max_run, job); });
  const std::size_t count = steps.values.size();
  return py::make_tuple(to_array<std::int32_t>(std::move(steps.values), {count, 4}),
                        to_array(std::move(steps.offsets)));
}

}  // namespace factsum::bindings
