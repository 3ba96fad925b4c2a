#include "bindings/align.hpp"
#include "bindings/candidates.hpp"
#include "bindings/editor.hpp"
#include "cuda/align.hpp"
#include "cuda/candidates.hpp"
#include "cuda/editor.hpp"

PYBIND11_MODULE(_cuda, module) {
  namespace py = pybind11;
  using namespace factsum;
  using cuda::Gpu;
  module.doc() = "factsum's CUDA kernels. Use them through the factsum package.";
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      bindings::translate_input_error(thrown);
    } catch (const cuda::DeviceError& error) {
      bindings::set_error("DeviceError", error);
    }
  });

  module.def("build", &Gpu::build);
  module.def("count", &Gpu::count);
  py::class_<Gpu>(module, "Gpu")
      .def(py::init<int, std::size_t>(), py::arg("number"), py::arg("most_bytes") = SIZE_MAX)
      .def_property_readonly("name", [](const Gpu& gpu) { return gpu.properties().name; })
      .def_property_readonly("memory", [](const Gpu& gpu) { return gpu.properties().memory; })
      .def("align",
           [](Gpu& gpu, const py::list& drafts, const py::list& revisions, int) {
             constexpr std::size_t kTokensAtOnce = 1 << 22;
             Ragged<std::uint8_t> actions;
             bindings::align_range(drafts, revisions, 0, bindings::count_pairs(drafts, revisions),
                                   1, kTokensAtOnce,
                                   std::bind_front(cuda::align_batch, std::ref(gpu)), actions);
             return bindings::to_arrays(std::move(actions));
           })
      .def("candidates",
           [](Gpu& gpu, const py::list& requests, int threads) {
             return bindings::candidates(requests, threads,
                                         std::bind_front(cuda::enumerate_batch, std::ref(gpu)));
           })
      .def(
          "EditorModel",
          [](Gpu& gpu, const py::dict& tensors) {
            const editor::Model model(nn::select_kernels(), bindings::Tensors(tensors).weights());
            return std::make_unique<cuda::EditorModel>(gpu, model);
          },
          py::keep_alive<0, 1>());
  py::class_<cuda::EditorModel>(module, "EditorModel")
      .def("decode", &bindings::decode_batch<cuda::EditorModel>);
}
