#include "bindings/editor.hpp"

namespace factsum::bindings {

void bind_editor(py::module_& module) {
  py::class_<editor::Model>(module, "EditorModel")
      .def(py::init([](const py::dict& tensors) {
        return std::make_unique<editor::Model>(nn::select_kernels(), Tensors(tensors).weights());
      }))
      .def("decode", &decode_batch<editor::Model>);
}

}  // namespace factsum::bindings
