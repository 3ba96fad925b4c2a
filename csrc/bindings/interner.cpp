#include "bindings/interner.hpp"

#include "text/bytes.hpp"

namespace factsum::bindings {
namespace {

using Key = Interner::Key;

constexpr std::uint64_t kHashed = 0x80;  // a key's head, which no padded string has

py::tuple snapshot(py::handle tokens, const std::string& role, std::size_t index) {
  if (PyUnicode_Check(tokens.ptr()) || PyBytes_Check(tokens.ptr()) ||
      !py::isinstance<py::iterable>(tokens)) {
    throw std::invalid_argument(role + " " + std::to_string(index) +
                                " must be a list of tokens, not " + Py_TYPE(tokens.ptr())->tp_name);
  }
  return py::tuple(py::reinterpret_borrow<py::object>(tokens));
}

// Tokens by their __hash__ and __eq__.
struct Objects {
  static std::uint64_t hash_of(PyObject* token) {
    const Py_hash_t hash = PyObject_Hash(token);
    if (hash != -1) return hash;
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) throw py::error_already_set();
    PyErr_Clear();
    throw std::invalid_argument(std::string("a token must be hashable, and ") +
                                Py_TYPE(token)->tp_name + " is not");
  }

  static void read(PyObject* token, Key& key) { key = {kHashed, hash_of(token)}; }

  static bool same(PyObject* a, PyObject* b) {
    const int same = hash_of(a) == hash_of(b) ? PyObject_RichCompareBool(a, b, Py_EQ) : 0;
    if (same < 0) throw py::error_already_set();
    return same;
  }

  static constexpr bool refused = false;
};

// Tokens by their bytes. Once one is not exactly a str, `refused` is set and the answers are junk.
struct Strings {
  [[gnu::always_inline]] void read(PyObject* token, Key& key) {
    fetch_after(token);
    if (!is_ascii(token, 15)) [[unlikely]] {
      key = {kHashed, accepts(token) ? std::hash<std::string_view>()(bytes_of(token)) : 0};
      return;
    }
    const Bytes padded = ending(token, 16) | first_bytes(16 - PyUnicode_GET_LENGTH(token));
    std::memcpy(static_cast<void*>(&key), &padded, 16);
  }

  [[gnu::always_inline]] bool same(PyObject* a, PyObject* b) {
    fetch_after(a), fetch_after(b);
    if (!is_ascii(a, 32) || !is_ascii(b, 32)) [[unlikely]]
      return same_bytes(a, b);
    const std::ptrdiff_t length = PyUnicode_GET_LENGTH(a);
    return (length == PyUnicode_GET_LENGTH(b)) &
           all_zero(((ending(a, 32) ^ ending(b, 32)) & ~first_bytes(32 - length)) |
                    ((ending(a, 16) ^ ending(b, 16)) & ~first_bytes(16 - length)));
  }

  bool refused = false;

 private:
  // Strings that were made one after another mostly lie one after another.
  static void fetch_after(PyObject* token) {
    __builtin_prefetch(reinterpret_cast<const void*>(std::uintptr_t(token) + 3072));
  }

  static bool is_ascii(PyObject* token, Py_ssize_t longest) {
    return PyUnicode_CheckExact(token) && PyUnicode_IS_COMPACT_ASCII(token) &&
           PyUnicode_GET_LENGTH(token) <= longest;
  }

  // The load may start inside the object's header, and so never passes the text's end.
  static Bytes ending(PyObject* token, std::size_t from_end) {
    static_assert(sizeof(PyASCIIObject) >= 32);
    const char* text = reinterpret_cast<const char*>(token) + sizeof(PyASCIIObject);
    return load_bytes(text + PyUnicode_GET_LENGTH(token) - from_end);
  }

  static std::string_view bytes_of(PyObject* token) {
    return {static_cast<const char*>(PyUnicode_DATA(token)),
            std::size_t(PyUnicode_GET_LENGTH(token)) * PyUnicode_KIND(token)};
  }

  [[gnu::noinline]] bool same_bytes(PyObject* a, PyObject* b) {
    return accepts(a) && accepts(b) && PyUnicode_KIND(a) == PyUnicode_KIND(b) &&
           bytes_of(a) == bytes_of(b);
  }

  bool accepts(PyObject* token) {
    refused |= !PyUnicode_CheckExact(token) || !PyUnicode_IS_COMPACT(token);
    return !refused;
  }
};

}  // namespace

Interner::Outcome Interner::number(PyObject* draft, PyObject* revision, std::size_t index) {
  if (is_plain(draft) && is_plain(revision)) {
    if (const Outcome outcome = number_strings(pair_of(draft, revision), {})) return outcome;
  }
  // Other types' __hash__ and __eq__ could change a list under us, so they work on copies.
  const py::tuple draft_copy = snapshot(draft, "draft", index);
  const py::tuple revision_copy = snapshot(revision, "revision", index);
  return number_as<Objects>(pair_of(draft_copy.ptr(), revision_copy.ptr()), {});
}

Interner::Outcome Interner::number_strings(Pair pair, Pair next) {
  return number_as<Strings>(pair, next);
}

template <class Tokens>
Interner::Outcome Interner::number_as(Pair pair, Pair next) {
  const std::size_t n = n_ = pair.draft.size(), m = m_ = pair.revision.size();
  const std::size_t fewer = std::min(n, m), more = std::max(n, m);
  if (ids_.size() < n + m) ids_.resize(n + m);
  std::int32_t *const old_ids = ids_.data(), *const new_ids = old_ids + n;
  std::fill_n(old_ids, n + m, 0);
  Tokens tokens;

  std::size_t prefix = 0;
  while (prefix < fewer && tokens.same(pair.draft[prefix], pair.revision[prefix])) ++prefix;

  // If one side is a subsequence of the other, the tie rule takes its earliest matches, and
  // nothing need be hashed.
  const auto longer = n >= m ? pair.draft : pair.revision,
             shorter = n >= m ? pair.revision : pair.draft;
  std::int32_t* const skipped = n >= m ? old_ids : new_ids;
  std::size_t at = prefix, found = prefix;
  for (; found < fewer && at - found <= more - fewer; ++at) {
    if (tokens.same(longer[at], shorter[found])) {
      ++found;
    } else {
      skipped[at] = 1;
    }
  }
  for (Key unused; found == fewer && at < more; ++at)
    tokens.read(longer[at], unused), skipped[at] = 1;
  if (tokens.refused) return kRefused;
  if (found == fewer) return kSkips;
  std::fill(skipped + prefix, skipped + at, 0);

  // A shared suffix's tokens take their earliest matches, but only up to one that is new on both
  // sides. There is nearly always one among its first few, and then the rest needs no ids.
  constexpr std::size_t kMargin = 12;
  std::size_t suffix = 0;
  while (prefix + suffix < fewer &&
         tokens.same(pair.draft[n - 1 - suffix], pair.revision[m - 1 - suffix]))
    ++suffix;
  if (suffix > kMargin) {
    const std::size_t old_end = n - suffix + kMargin, new_end = m - suffix + kMargin;
    if (!hash(tokens, {pair.draft.first(old_end), pair.revision.first(new_end)}, prefix, next))
      return kRefused;
    for (auto id = std::int32_t(old_end - kMargin + 1); id <= std::int32_t(old_end); ++id) {
      if (old_ids[id - 1] == id &&
          std::count(new_ids + prefix, new_ids + (new_end - old_end + id), id) == 1)
        return kNumbered;
    }
  }
  return hash(tokens, pair, prefix, next) ? kNumbered : kRefused;
}

// A token's id is one more than the place of its first occurrence in the draft, or 0 without one.
template <class Tokens>
bool Interner::hash(Tokens& tokens, Pair pair, std::size_t first, Pair next) {
  const std::size_t n = pair.draft.size(), m = pair.revision.size();
  if (keys_.size() < 1 + n + m) keys_.resize(1 + n + m);
  Key *const keys = keys_.data(), *const old_keys = keys + 1, *const new_keys = old_keys + n;
  for (std::size_t i = first; i < n; ++i) tokens.read(pair.draft[i], old_keys[i]);
  for (std::size_t j = first; j < m; ++j) tokens.read(pair.revision[j], new_keys[j]);
  if (tokens.refused) return false;

  const int bits = std::bit_width(8 * (n - first) + 1);
  const std::size_t mask = (std::size_t{1} << bits) - 1;
  if (slots_.size() <= mask) slots_.resize(mask + 1);
  std::int32_t *const slots = slots_.data(), *const old_ids = ids_.data(),
                      *const new_ids = old_ids + n_;
  std::fill_n(slots, mask + 1, 0);
  const auto home = [=](const Key& key) {
    return ((key.head + key.tail + (key.tail >> 31)) * 0x9e3779b97f4a7c15ull) >> (64 - bits);
  };
  const auto difference = [](const Key& a, const Key& b) {
    return (a.head ^ b.head) | (a.tail ^ b.tail);
  };
  const auto probe = [=, &tokens](const Key& key, PyObject* token) __attribute__((noinline)) {
    std::size_t at = home(key);
    while (slots[at] != 0 &&
           (difference(keys[slots[at]], key) != 0 ||
            (key.head == kHashed && !tokens.same(pair.draft[slots[at] - 1], token))))
      at = (at + 1) & mask;
    return slots + at;
  };
  // These loops read none of Python's memory, so the next pair's is fetched meanwhile.
  auto fetch = [next, left = std::min(next.draft.size(), next.revision.size()),
                at = std::size_t{0}]() mutable {
    if (at == left) return;
    __builtin_prefetch(next.draft[at], 0, 2), __builtin_prefetch(next.revision[at], 0, 2);
    ++at;
  };

  // Each slot first goes to the earliest token whose home it is. Few then need to probe.
  for (std::size_t i = n; i > first; --i) slots[home(old_keys[i - 1])] = i;
  for (std::size_t i = first; i < n; ++i) {
    fetch();
    std::int32_t id = slots[home(old_keys[i])];
    if (difference(keys[id], old_keys[i]) != 0 || old_keys[i].head == kHashed) [[unlikely]] {
      std::int32_t* const slot = probe(old_keys[i], pair.draft[i]);
      id = *slot = *slot != 0 ? *slot : i + 1;
    }
    old_ids[i] = id;
  }
  for (std::size_t j = first; j < m; ++j) {
    fetch();
    // One test for "free or the same", because which of the two it is cannot be predicted.
    std::int32_t id = slots[home(new_keys[j])];
    if (std::min(keys[id].head, difference(keys[id], new_keys[j])) != 0 ||
        new_keys[j].head == kHashed) [[unlikely]]
      id = *probe(new_keys[j], pair.revision[j]);
    new_ids[j] = id;
  }
  return true;
}

}  // namespace factsum::bindings
