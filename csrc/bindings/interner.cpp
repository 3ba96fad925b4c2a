#include "bindings/interner.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace factsum::bindings {
namespace {

constexpr std::uint64_t kHashed = 0x80;  // in a key's head, where a length would be

// For each length, the part of the 16 bytes that end a string which belongs to its text.
constexpr auto kTextBytes = [] {
  std::array<std::array<std::uint64_t, 2>, 16> masks{};
  for (std::size_t length = 0; length < 16; ++length) {
    for (std::size_t at = 16 - length; at < 16; ++at)
      masks[length][at / 8] |= 0xffull << at % 8 * 8;
  }
  return masks;
}();

bool is_plain(py::handle tokens) {
  return PyList_CheckExact(tokens.ptr()) || PyTuple_CheckExact(tokens.ptr());
}

py::tuple snapshot(py::handle tokens, const std::string& role, std::size_t index) {
  if (PyUnicode_Check(tokens.ptr()) || PyBytes_Check(tokens.ptr()) ||
      !py::isinstance<py::iterable>(tokens)) {
    throw std::invalid_argument(role + " " + std::to_string(index) +
                                " must be a list of tokens, not " + Py_TYPE(tokens.ptr())->tp_name);
  }
  return py::tuple(py::reinterpret_borrow<py::object>(tokens));
}

std::uint64_t hash_of(PyObject* token) {
  const Py_hash_t hash = PyObject_Hash(token);
  if (hash != -1) return hash;
  if (!PyErr_ExceptionMatches(PyExc_TypeError)) throw py::error_already_set();
  PyErr_Clear();
  throw std::invalid_argument(std::string("a token must be hashable, and ") +
                              Py_TYPE(token)->tp_name + " is not");
}

template <bool kStrings>
bool equal(PyObject* a, PyObject* b) {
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

}  // namespace

void Interner::add(PyObject* draft, PyObject* revision, std::size_t index) {
  if (!(is_plain(draft) && is_plain(revision) && number<true>(draft, revision))) {
    // Other types' __hash__ and __eq__ could change a list under us, so they work on copies.
    const py::tuple draft_copy = snapshot(draft, "draft", index);
    number<false>(draft_copy.ptr(), snapshot(revision, "revision", index).ptr());
  }
  drafts.end_row();
  revisions.end_row();
}

// With kStrings, it gives up and returns false at the first token that is not exactly a str.
template <bool kStrings>
bool Interner::read_keys(PyObject* tokens, Key* keys) {
  for (PyObject* token : std::span(PySequence_Fast_ITEMS(tokens), Py_SIZE(tokens))) {
    // Strings that were made one after another mostly lie one after another.
    __builtin_prefetch(reinterpret_cast<const void*>(std::uintptr_t(token) + 3072));
    if (kStrings && !PyUnicode_CheckExact(token)) return false;
    if (kStrings && PyUnicode_IS_COMPACT_ASCII(token) && PyUnicode_GET_LENGTH(token) < 16)
        [[likely]] {
      // The load starts inside the object's header, so that it never passes the text's end.
      const std::size_t length = PyUnicode_GET_LENGTH(token);
      std::uint64_t bytes[2];
      std::memcpy(bytes, reinterpret_cast<const char*>(token) + sizeof(PyASCIIObject) + length - 16,
                  16);
      *keys++ = {(bytes[0] & kTextBytes[length][0]) | (length + 1),
                 bytes[1] & kTextBytes[length][1]};
    } else {
      *keys++ = {kHashed, hash_of(token)};
    }
  }
  return true;
}

// A token's id is one more than the place of its first occurrence in the draft, or 0 without one.
template <bool kStrings>
bool Interner::number(PyObject* draft, PyObject* revision) {
  const std::size_t n = Py_SIZE(draft), m = Py_SIZE(revision);
  if (keys_.size() < 1 + n + m) keys_.resize(1 + n + m);
  Key *const keys = keys_.data(), *const old_keys = keys + 1, *const new_keys = old_keys + n;
  if (!read_keys<kStrings>(draft, old_keys) || !read_keys<kStrings>(revision, new_keys))
    return false;
  PyObject** const old_tokens = PySequence_Fast_ITEMS(draft);
  PyObject** const new_tokens = PySequence_Fast_ITEMS(revision);
  const auto difference = [](const Key& a, const Key& b) {
    return (a.head ^ b.head) | (a.tail ^ b.tail);
  };
  const auto same = [&](std::size_t i, std::size_t j) {
    return difference(old_keys[i], new_keys[j]) == 0 &&
           (old_keys[i].head != kHashed || equal<kStrings>(old_tokens[i], new_tokens[j]));
  };
  std::size_t shared = 0;
  while (shared < std::min(n, m) && same(shared, shared)) ++shared;

  drafts.values.resize(drafts.offsets.back() + n);
  revisions.values.resize(revisions.offsets.back() + m);
  std::int32_t* const old_ids = drafts.values.data() + drafts.offsets.back();
  std::int32_t* const new_ids = revisions.values.data() + revisions.offsets.back();

  // If one side is a subsequence of the other, the tie rule takes its earliest matches. Then the
  // other tokens get 1, and nothing is hashed.
  const auto only_skips = [&](std::int32_t* ids, std::size_t longer, std::size_t shorter,
                              auto same) {
    for (std::size_t at = shared, found = shared; at - found <= longer - shorter; ++at) {
      if (at == longer) return true;
      const bool matches = found < shorter && same(at, found);
      ids[at] = !matches, found += matches;
    }
    return false;
  };
  const auto flipped = [&](std::size_t j, std::size_t i) { return same(i, j); };
  if (n >= m ? only_skips(old_ids, n, m, same) : only_skips(new_ids, m, n, flipped)) return true;

  const int bits = std::bit_width(6 * (n - shared) + 1);
  const std::size_t mask = (std::size_t{1} << bits) - 1;
  if (slots_.size() <= mask) slots_.resize(mask + 1);
  std::int32_t* const slots = slots_.data();
  std::fill_n(slots, mask + 1, 0);
  const auto find = [&](const Key& key, PyObject* token) -> std::int32_t& {
    const std::uint64_t mixed = key.head + key.tail + (key.tail >> 31);
    for (std::size_t at = (mixed * 0x9e3779b97f4a7c15ull) >> (64 - bits);; at = (at + 1) & mask) {
      // One test for "free or the same", because which of the two it is cannot be predicted.
      const std::int32_t id = slots[at];
      if (std::min(keys[id].head, difference(keys[id], key)) != 0) [[unlikely]]
        continue;
      if (keys[id].head != kHashed || equal<kStrings>(old_tokens[id - 1], token)) return slots[at];
    }
  };

  for (std::size_t i = shared; i < n; ++i) {
    std::int32_t& id = find(old_keys[i], old_tokens[i]);
    old_ids[i] = id += (id == 0) * std::int32_t(i + 1);
  }
  std::size_t i = n, j = m;
  while (i > shared && j > shared && same(i - 1, j - 1)) new_ids[--j] = old_ids[--i];
  while (j-- > shared) new_ids[j] = find(new_keys[j], new_tokens[j]);
  return true;
}

}  // namespace factsum::bindings
