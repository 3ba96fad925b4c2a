#include "bindings/editor.hpp"

namespace factsum::bindings {

void bind_editor(py::module_& module) {
  py::class_<editor::Model>(module, "EditorModel")
      .def(py::init([](const py::dict& tensors, bool int8) {
             auto model =
                 std::make_unique<editor::Model>(nn::select_kernels(), Tensors(tensors).weights());
             if (int8) model->round_to_int8();
             return model;
           }),
           py::arg("tensors"), py::kw_only(), py::arg("int8") = false)
      .def("decode", &decode_batch<editor::Model>);
}

}  // namespace factsum::bindings
