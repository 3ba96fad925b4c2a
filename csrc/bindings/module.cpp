#include "bindings/convert.hpp"
#include "runtime/isa.hpp"

PYBIND11_MODULE(_core, module) {
  namespace py = pybind11;
  using namespace factsum;
  module.doc() = "factsum's native kernels. Use them through the factsum package.";

  py::register_local_exception_translator(bindings::translate_input_error);
  module.def("available_isas", &available_isas);
  module.def("chosen_isa", &chosen_isa);
  bindings::bind_align(module);
  bindings::bind_rouge(module);
  bindings::bind_editor(module);
  bindings::bind_encoder(module);
  bindings::bind_linking(module);
  bindings::bind_scorer(module);
}
