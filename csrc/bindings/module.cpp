#include "bindings/convert.hpp"
#include "runtime/isa.hpp"

PYBIND11_MODULE(_core, module) {
  namespace py = pybind11;
  using namespace factsum;
  module.doc() = "factsum's native kernels. Use them through the factsum package.";

  // The core reports bad input, and input past its limits, by these two standard exceptions.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    const auto raise = [](const std::exception& error) {
      py::set_error(py::module_::import("factsum.errors").attr("InputError"), error.what());
    };
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const std::invalid_argument& error) {
      raise(error);
    } catch (const std::length_error& error) {
      raise(error);
    }
  });

  module.def("available_isas", &available_isas);
  module.def("chosen_isa", &chosen_isa);
  bindings::bind_align(module);
  bindings::bind_rouge(module);
  bindings::bind_editor(module);
  bindings::bind_scorer(module);
}
