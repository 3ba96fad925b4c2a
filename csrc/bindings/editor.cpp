#include "bindings/convert.hpp"
#include "editor/decoder.hpp"

namespace factsum::bindings {
namespace {

void push_ids(py::handle ids, Ragged<std::int32_t>& rows) {
  for (const py::handle id : ids) rows.values.push_back(id.cast<std::int32_t>());
  rows.end_row();
}

py::tuple decode(const editor::Model& model, py::handle drafts, py::handle memories,
                 std::size_t max_run, int threads) {
  editor::Batch batch;
  for (const py::handle draft : drafts) push_ids(draft, batch.drafts);
  for (const py::handle memory : memories) {
    for (const py::handle row : memory) push_ids(row, batch.rows);
    batch.memories.push_back(batch.rows.size());
  }
  auto steps =
      run_job(threads, [&](Job& job) { return editor::decode(model, batch, max_run, job); });
  return py::make_tuple(to_array(std::move(steps.values)), to_array(std::move(steps.offsets)));
}

}  // namespace

void bind_editor(py::module_& module) {
  PYBIND11_NUMPY_DTYPE(editor::Step, action, word, row, probability);
  py::class_<editor::Model>(module, "EditorModel")
      .def(py::init([](const py::dict& tensors) {
        return std::make_unique<editor::Model>(nn::select_kernels(), Tensors(tensors).weights());
      }))
      .def("decode", &decode);
}

}  // namespace factsum::bindings
