#include "bindings/convert.hpp"
#include "linking/aliases.hpp"
#include "linking/tokens.hpp"

namespace factsum::bindings {
namespace {

char class_of(Py_UCS4 c) {
  using namespace linking;
  if (c < 128) return static_cast<char>(c);
  if (0x300 <= c && c <= 0x36f) return kAccent;
  if (Py_UNICODE_ISDECIMAL(c)) return kDigit;
  if (Py_UNICODE_ISALNUM(c)) return kLetter;
  return c == 0x2019 ? kApostrophe : Py_UNICODE_ISSPACE(c) ? kSpace : kOther;
}

py::tuple split_tokens(const py::str& text) {
  std::string classes(PyUnicode_GetLength(text.ptr()), '\0');
  for (std::size_t at = 0; at < classes.size(); ++at)
    classes[at] = class_of(PyUnicode_READ_CHAR(text.ptr(), at));
  const auto spans = linking::split_tokens(classes);
  py::list tokens(spans.size()), starts(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    PyObject* token = PyUnicode_Substring(text.ptr(), spans[i].start, spans[i].end);
    if (token == nullptr) throw py::error_already_set();
    PyList_SET_ITEM(tokens.ptr(), i, token);
    starts[i] = spans[i].start;
  }
  return py::make_tuple(tokens, starts);
}

py::list find_aliases(py::handle keys, py::handle aliases) {
  Texts texts;
  py::list found;
  for (const auto [alias, first, last] :
       linking::find_aliases(texts.views(keys), texts.views(aliases)))
    found.append(py::make_tuple(alias, first, last));
  return found;
}

}  // namespace

void bind_linking(py::module_& module) {
  module.def("split_tokens", &split_tokens);
  module.def("find_aliases", &find_aliases);
}

}  // namespace factsum::bindings
