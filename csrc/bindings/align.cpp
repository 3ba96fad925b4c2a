#include "lcs/align.hpp"

#include <bit>
#include <cstring>

#include "bindings/convert.hpp"

namespace factsum::bindings {
namespace {

// Numbers one pair's tokens by Python equality: a draft token gets one more than the position of
// its first occurrence, and a token that the draft lacks gets 0.
class Interner {
 public:
  void add_pair(py::handle draft, py::handle revision, std::size_t index) {
    if (!(is_plain(draft) && is_plain(revision) && number<true>(draft.ptr(), revision.ptr()))) {
      // Other types' __hash__ and __eq__ could change a list under us, so they work on copies.
      const py::tuple draft_copy = snapshot(draft, "draft", index);
      number<false>(draft_copy.ptr(), snapshot(revision, "revision", index).ptr());
    }
    drafts.end_row();
    revisions.end_row();
  }

  Ragged<std::int32_t> drafts, revisions;

 private:
  struct Slot {
    PyObject* token;
    std::uint32_t hash;
    std::int32_t id;
  };

  static bool is_plain(py::handle tokens) {
    return PyList_CheckExact(tokens.ptr()) || PyTuple_CheckExact(tokens.ptr());
  }

  static py::tuple snapshot(py::handle tokens, const std::string& role, std::size_t index) {
    if (PyUnicode_Check(tokens.ptr()) || PyBytes_Check(tokens.ptr()) ||
        !py::isinstance<py::iterable>(tokens)) {
      throw std::invalid_argument(role + " " + std::to_string(index) +
                                  " must be a list of tokens, not " +
                                  Py_TYPE(tokens.ptr())->tp_name);
    }
    return py::tuple(py::reinterpret_borrow<py::object>(tokens));
  }

  template <bool kStrings>
  static std::uint32_t hash(PyObject* token) {
    Py_hash_t value = kStrings ? reinterpret_cast<PyASCIIObject*>(token)->hash : -1;
    if (value == -1 && (value = PyObject_Hash(token)) == -1) {
      if (!PyErr_ExceptionMatches(PyExc_TypeError)) throw py::error_already_set();
      PyErr_Clear();
      throw std::invalid_argument(std::string("a token must be hashable, and ") +
                                  Py_TYPE(token)->tp_name + " is not");
    }
    return kStrings ? value : (std::uint64_t(value) * 0x9e3779b97f4a7c15ull) >> 32;
  }

  template <bool kStrings>
  static bool equal(PyObject* a, PyObject* b) {
    if (a == b) return true;
    if constexpr (kStrings) {
      const std::size_t length = PyUnicode_GET_LENGTH(a), kind = PyUnicode_KIND(a);
      return length == std::size_t(PyUnicode_GET_LENGTH(b)) &&
             kind == std::size_t(PyUnicode_KIND(b)) &&
             std::memcmp(PyUnicode_DATA(a), PyUnicode_DATA(b), length * kind) == 0;
    }
    const int same = PyObject_RichCompareBool(a, b, Py_EQ);
    if (same < 0) throw py::error_already_set();
    return same;
  }

  // With kStrings, it gives up and returns false at the first token that is not exactly a str.
  template <bool kStrings>
  bool number(PyObject* draft, PyObject* revision) {
    const std::size_t n = PySequence_Fast_GET_SIZE(draft), m = PySequence_Fast_GET_SIZE(revision);
    PyObject** const old_tokens = PySequence_Fast_ITEMS(draft);
    PyObject** const new_tokens = PySequence_Fast_ITEMS(revision);
    const std::size_t mask = std::bit_ceil(4 * n + 1) - 1;
    slots_.assign(mask + 1, Slot{});
    const auto find = [&](PyObject* token, std::uint32_t code) -> Slot& {
      for (std::size_t at = code & mask;; at = (at + 1) & mask) {
        Slot& slot = slots_[at];
        if (slot.id == 0 || (slot.hash == code && equal<kStrings>(slot.token, token))) return slot;
      }
    };
    drafts.values.resize(drafts.offsets.back() + n);
    revisions.values.resize(revisions.offsets.back() + m);
    std::int32_t* const old_ids = drafts.values.data() + drafts.offsets.back();
    std::int32_t* const new_ids = revisions.values.data() + revisions.offsets.back();
    for (std::size_t i = 0; i < n; ++i) {
      if (kStrings && !PyUnicode_CheckExact(old_tokens[i])) return false;
      const std::uint32_t code = hash<kStrings>(old_tokens[i]);
      Slot& slot = find(old_tokens[i], code);
      if (slot.id == 0) slot = {old_tokens[i], code, std::int32_t(i + 1)};
      old_ids[i] = slot.id;
    }
    for (std::size_t j = 0; j < m; ++j) {
      if (kStrings && !PyUnicode_CheckExact(new_tokens[j])) return false;
      new_ids[j] = find(new_tokens[j], hash<kStrings>(new_tokens[j])).id;
    }
    return true;
  }

  std::vector<Slot> slots_;
};

py::tuple align_tokens(const py::tuple& drafts, const py::tuple& revisions, int threads) {
  if (drafts.size() != revisions.size()) {
    throw std::invalid_argument(std::to_string(drafts.size()) + " drafts but " +
                                std::to_string(revisions.size()) + " revisions");
  }
  Interner pairs;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    if (i % 4096 == 4095 && PyErr_CheckSignals() != 0) throw py::error_already_set();
    pairs.add_pair(PyTuple_GET_ITEM(drafts.ptr(), i), PyTuple_GET_ITEM(revisions.ptr(), i), i);
  }
  auto actions =
      run_job(threads, [&](Job& job) { return align_batch(pairs.drafts, pairs.revisions, job); });
  return py::make_tuple(to_array(std::move(actions.values)), to_array(std::move(actions.offsets)));
}

}  // namespace

void bind_align(py::module_& module) { module.def("align", &align_tokens); }

}  // namespace factsum::bindings
