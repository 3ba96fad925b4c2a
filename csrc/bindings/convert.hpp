// What the bindings share: borrowed text, arrays, weights, and running a job without the GIL.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>
#include <memory>
#include <string_view>

#include "nn/weights.hpp"
#include "runtime/job.hpp"
#include "runtime/ragged.hpp"
#include "text/code_points.hpp"

namespace factsum::bindings {

namespace py = pybind11;

void bind_align(py::module_& module);
void bind_rouge(py::module_& module);
void bind_editor(py::module_& module);
void bind_encoder(py::module_& module);
void bind_linking(py::module_& module);
void bind_scorer(py::module_& module);

// Sets one of the exceptions in factsum.errors.
void set_error(const char* name, const std::exception& error);

// The core reports bad input, and input past its limits, by two standard exceptions. Any other is
// thrown again.
void translate_input_error(std::exception_ptr thrown);

// A list or tuple with the same items.
inline py::object as_sequence(py::handle iterable) {
  PyObject* sequence = PySequence_Fast(iterable.ptr(), "expected a list");
  if (sequence == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(sequence);
}

// Valid while no Python code runs.
inline std::span<PyObject*> items_of(const py::object& sequence) {
  return {PySequence_Fast_ITEMS(sequence.ptr()), std::size_t(Py_SIZE(sequence.ptr()))};
}

// It takes only a real int, so that it runs no Python code.
inline std::int32_t as_int(PyObject* item) {
  int overflow = 0;
  const long value = PyLong_Check(item) ? PyLong_AsLongAndOverflow(item, &overflow) : overflow = 1;
  if (overflow != 0 || value != std::int32_t(value))
    throw std::invalid_argument("expected a 32-bit int");
  return value;
}

inline void push_ids(py::handle ids, Ragged<std::int32_t>& rows) {
  const py::object items = as_sequence(ids);
  for (PyObject* item : items_of(items)) rows.values.push_back(as_int(item));
  rows.end_row();
}

// UTF-8 views of Python strings. It keeps them alive, whatever other threads do to their lists.
class Texts {
 public:
  std::string_view view(py::handle text);
  std::vector<std::string_view> views(py::handle texts);
  std::vector<CodePoints> code_points(py::handle texts);  // with no encoding done

 private:
  std::vector<py::object> owners_;
};

// A model's tensors from a dict of arrays. Those that are not int8 are read as float32.
class Tensors {
 public:
  explicit Tensors(const py::dict& arrays);
  const nn::Weights& weights() const { return weights_; }

  // What keeps a tensor's data alive, or None if there is no such tensor.
  py::object owner(const std::string& name) const { return owners_.attr("get")(name); }

 private:
  py::dict owners_;
  nn::Weights weights_;
};

// Runs `work(job)` with the GIL released. Signal handlers still run, so Ctrl-C stops it.
template <class Work>
auto run_job(int threads, Work work) {
  Job job(threads, [] {
    py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  py::gil_scoped_release no_gil;
  return work(job);
}

// Hands a vector to NumPy, as `Item`s in the given shape.
template <class Item, class T>
py::array_t<Item> to_array(std::vector<T>&& values, std::vector<std::size_t> shape) {
  if (values.size() * sizeof(T) <= 1024) {  // cheaper to copy than to own
    py::array_t<Item> copy(std::move(shape));
    if (!values.empty()) std::memcpy(copy.mutable_data(), values.data(), values.size() * sizeof(T));
    return copy;
  }
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const auto* data = reinterpret_cast<const Item*>(owned->data());
  py::capsule owner(owned.get(), [](void* vector) { delete static_cast<std::vector<T>*>(vector); });
  owned.release();
  return py::array_t<Item>(shape, data, owner);
}

template <class T>
py::array_t<T> to_array(std::vector<T>&& values) {
  const std::size_t size = values.size();
  return to_array<T>(std::move(values), {size});
}

template <class T>
py::array_t<T> copy_array(const std::vector<T>& values) {
  return py::array_t<T>(values.size(), values.data());
}

}  // namespace factsum::bindings
