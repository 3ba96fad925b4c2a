#include "bindings/convert.hpp"
#include "encoder/states.hpp"

namespace factsum::bindings {
namespace {

// A model, and the arrays that it borrows.
struct Encoder {
  Encoder(const Tensors& tensors, const encoder::Config& config)
      : words(tensors.owner(encoder::kWords)),
        scales(tensors.owner(std::string(encoder::kWords) + ".scale")),
        model(nn::select_kernels(), config, tensors.weights()) {}

  py::object words, scales;
  encoder::Model model;
};

// The arrays are views of one block of memory.
py::list states(const Encoder& self, py::handle ids, py::handle types, int threads) {
  encoder::Batch batch;
  for (const py::handle row : ids) push_ids(row, batch.ids);
  for (const py::handle row : types) push_ids(row, batch.types);
  auto owned = std::make_unique<nn::Matrix>(
      run_job(threads, [&](Job& job) { return encoder::states(self.model, batch, job); }));
  py::capsule owner(owned.get(), [](void* matrix) { delete static_cast<nn::Matrix*>(matrix); });
  const nn::Matrix& rows = *owned.release();
  py::list all;
  for (std::size_t s = 0; s < batch.ids.size(); ++s) {
    all.append(py::array_t<float>({batch.ids[s].size(), rows.columns()}, rows[batch.ids.offsets[s]],
                                  owner));
  }
  return all;
}

nn::Linear frozen_layer(const py::dict& arrays, std::size_t inputs) {
  const Tensors tensors(arrays);
  const nn::Table weight = tensors.weights().table("weight", inputs);
  const float* bias = tensors.weights().vector("bias", weight.rows).data;
  nn::Arena arena;
  return {nn::select_kernels(), std::span(&weight, 1), bias, nn::Outliers::kExact, arena};
}

using Floats = py::array_t<float, py::array::c_style>;

void multiply(const nn::Linear& layer, const Floats& x, Floats y) {
  if (x.ndim() != 2 || y.ndim() != 2 || x.shape(0) != y.shape(0) ||
      std::size_t(x.shape(1)) != layer.inputs() || std::size_t(y.shape(1)) != layer.outputs())
    throw std::invalid_argument("the arrays do not fit the layer");
  float* to = y.mutable_data();
  py::gil_scoped_release no_gil;
  layer(x.data(), layer.inputs(), x.shape(0), to, layer.outputs());
}

}  // namespace

void bind_encoder(py::module_& module) {
  using namespace py::literals;
  using std::size_t;
  module.def("spin_int8", [](size_t rounds) {
    const nn::Int8Kernels* int8 = nn::select_kernels().int8;
    return int8 == nullptr ? 0 : int8->spin(rounds);
  });
  py::class_<nn::Linear>(module, "FrozenLayer")
      .def(py::init(&frozen_layer), "tensors"_a, py::kw_only(), "inputs"_a)
      .def("multiply", &multiply, "x"_a, "y"_a.noconvert());
  py::class_<Encoder>(module, "EncoderModel")
      .def(py::init([](const py::dict& tensors, size_t width, size_t inner, size_t heads,
                       size_t layers, float epsilon, std::optional<size_t> padding) {
             const encoder::Config config{width, inner, heads, layers, epsilon, padding};
             return std::make_unique<Encoder>(Tensors(tensors), config);
           }),
           "tensors"_a, py::kw_only(), "width"_a, "inner"_a, "heads"_a, "layers"_a, "epsilon"_a,
           "padding"_a)
      .def_property_readonly("longest", [](const Encoder& self) { return self.model.longest(); })
      .def("states", &states);
}

}  // namespace factsum::bindings
