#include "bindings/convert.hpp"

namespace factsum::bindings {

void set_error(const char* name, const std::exception& error) {
  py::set_error(py::module_::import("factsum.errors").attr(name), error.what());
}

void translate_input_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const std::invalid_argument& error) {
    set_error("InputError", error);
  } catch (const std::length_error& error) {
    set_error("InputError", error);
  }
}

static void require_string(PyObject* text) {
  if (!PyUnicode_Check(text))
    throw std::invalid_argument(std::string("expected a string, not ") + Py_TYPE(text)->tp_name);
#if PY_VERSION_HEX < 0x030c0000
  if (PyUnicode_READY(text) != 0) throw py::error_already_set();
#endif
}

std::string_view Texts::view(py::handle text) {
  require_string(text.ptr());
  if (PyUnicode_IS_COMPACT_ASCII(text.ptr())) {
    owners_.push_back(py::reinterpret_borrow<py::object>(text));
    return {static_cast<const char*>(PyUnicode_DATA(text.ptr())),
            std::size_t(PyUnicode_GET_LENGTH(text.ptr()))};
  }
  // PyUnicode_AsUTF8 would leave a second copy on the caller's string, and rejects lone surrogates.
  PyObject* bytes = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass");
  if (bytes == nullptr) throw py::error_already_set();
  owners_.push_back(py::reinterpret_steal<py::object>(bytes));
  return {PyBytes_AS_STRING(bytes), std::size_t(PyBytes_GET_SIZE(bytes))};
}

std::vector<std::string_view> Texts::views(py::handle texts) {
  std::vector<std::string_view> all;
  all.reserve(py::len_hint(texts));
  if (owners_.empty()) owners_.reserve(all.capacity() + 1);
  for (const py::handle text : texts) all.push_back(view(text));
  return all;
}

std::vector<CodePoints> Texts::code_points(py::handle texts) {
  const py::tuple all(py::reinterpret_borrow<py::object>(texts));
  owners_.push_back(all);
  std::vector<CodePoints> found;
  found.reserve(all.size());
  for (PyObject* text : items_of(all)) {
    require_string(text);
    const int width = PyUnicode_IS_ASCII(text) ? 0 : PyUnicode_KIND(text);
    found.emplace_back(PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text), width);
  }
  return found;
}

Tensors::Tensors(const py::dict& arrays) {
  const auto add = [&](py::handle name, const auto& array) {
    weights_.add(name.cast<std::string>(), array.data(),
                 {array.shape(), array.shape() + array.ndim()});
    owners_[name] = array;
  };
  constexpr int kDense = py::array::c_style | py::array::forcecast;
  for (const auto& [name, value] : arrays) {
    if (py::isinstance<py::array_t<std::int8_t>>(value)) {
      add(name, value.cast<py::array_t<std::int8_t, kDense>>());
    } else {
      add(name, value.cast<py::array_t<float, kDense>>());
    }
  }
}

}  // namespace factsum::bindings
