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

  static Key key_of(PyObject* token) { return {kHashed, hash_of(token)}; }
  static bool is_short(PyObject*) { return false; }
  static Key short_key(PyObject*) { return {}; }

  static bool same(PyObject* a, PyObject* b) {
    const int same = hash_of(a) == hash_of(b) ? PyObject_RichCompareBool(a, b, Py_EQ) : 0;
    if (same < 0) throw py::error_already_set();
    return same;
  }

  static constexpr bool refused = false;
};

// Tokens by their bytes. Once one is not exactly a str, `refused` is set and the answers are junk.
struct Strings {
  [[gnu::always_inline]] static bool is_short(PyObject* token) {  // enough to be its own key
    fetch_after(token);
    return is_ascii(token, 15);
  }

  [[gnu::always_inline]] static Key short_key(PyObject* token) {
    alignas(32) static constexpr std::uint64_t kPadding[4] = {~0ull, ~0ull};
    const std::size_t length = reinterpret_cast<PyASCIIObject*>(token)->length;
    const auto word = [=](const void* start, std::ptrdiff_t at) {
      std::uint64_t bytes;
      std::memcpy(&bytes, static_cast<const char*>(start) + length + at, 8);
      return bytes;
    };
    constexpr std::size_t kText = sizeof(PyASCIIObject);
    std::uint64_t head = word(token, kText - 16) | word(kPadding, 0);
    asm("" : "+r"(head));  // as one vector, the two halves would pass through memory
    return {head, word(token, kText - 8) | word(kPadding, 8)};
  }

  [[gnu::noinline]] Key key_of(PyObject* token) {
    if (is_short(token)) return short_key(token);
    return {kHashed, accepts(token) ? std::hash<std::string_view>()(bytes_of(token)) : 0};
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

  [[gnu::always_inline]] static bool is_ascii(PyObject* token, Py_ssize_t longest) {
    if (!PyUnicode_CheckExact(token)) [[unlikely]]
      return false;
    const auto& text = *reinterpret_cast<PyASCIIObject*>(token);
    if (!(text.state.compact && text.state.ascii)) [[unlikely]]
      return false;
    return __builtin_expect(text.length <= longest, true);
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
    if (const Outcome outcome = number_strings(pair_of(draft, revision))) return outcome;
  }
  // Other types' __hash__ and __eq__ could change a list under us, so they work on copies.
  const py::tuple draft_copy = snapshot(draft, "draft", index);
  const py::tuple revision_copy = snapshot(revision, "revision", index);
  return number_as<Objects>(pair_of(draft_copy.ptr(), revision_copy.ptr()));
}

Interner::Outcome Interner::number_strings(Pair pair) { return number_as<Strings>(pair); }

// A token's id is one more than the place of its first occurrence in the draft, or 0 without one.
template <class Tokens>
Interner::Outcome Interner::number_as(Pair pair) {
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
  for (; found == fewer && at < more; ++at) {
    if (!tokens.is_short(longer[at])) tokens.key_of(longer[at]);  // only to check it
    skipped[at] = 1;
  }
  if (tokens.refused) return kRefused;
  if (found == fewer) return kSkips;

  // A free slot holds -1, the place of the blank key.
  if (keys_.size() <= n) keys_.resize(n + 1);
  Key* const keys = keys_.data() + 1;
  const int bits = std::bit_width(8 * (n - prefix) + 1);
  const std::size_t mask = (std::size_t{1} << bits) - 1;
  if (slots_.size() <= mask) slots_.resize(mask + 1);
  std::int32_t* const slots = slots_.data();
  std::fill_n(slots, mask + 1, -1);
  const auto home = [=](Key key) {
    return ((key.head + key.tail + (key.tail >> 31)) * 0x9e3779b97f4a7c15ull) >> (64 - bits);
  };
  const auto difference = [](Key a, Key b) { return (a.head ^ b.head) | (a.tail ^ b.tail); };
  const auto probe = [=, &tokens](Key key, PyObject* token) __attribute__((noinline)) {
    std::size_t at = home(key);
    while (slots[at] >= 0 && (difference(keys[slots[at]], key) != 0 ||
                              (key.head == kHashed && !tokens.same(pair.draft[slots[at]], token))))
      at = (at + 1) & mask;
    return slots + at;
  };

  // Whether a token is new cannot be predicted, so nothing branches on that. Few need to probe.
  const auto earliest = [](std::uint32_t held, std::uint32_t own) { return std::min(held, own); };
  for (std::size_t i = prefix; i < n; ++i) {
    PyObject* const token = pair.draft[i];
    if (tokens.is_short(token)) [[likely]] {
      const Key key = keys[i] = tokens.short_key(token);
      std::int32_t& slot = slots[home(key)];
      const std::uint32_t place = earliest(slot, i);
      if (difference(keys[place], key) == 0) [[likely]] {
        slot = place, old_ids[i] = place + 1;
        continue;
      }
    }
    std::int32_t& slot = *probe(keys[i] = tokens.key_of(token), token);
    old_ids[i] = (slot = earliest(slot, i)) + 1;
    if (tokens.refused) return kRefused;
  }
  for (std::size_t j = prefix; j < m; ++j) {
    PyObject* const token = pair.revision[j];
    if (tokens.is_short(token)) [[likely]] {
      const Key key = tokens.short_key(token);
      const std::int32_t place = slots[home(key)];
      if (std::min(keys[place].head, difference(keys[place], key)) == 0) [[likely]] {
        new_ids[j] = place + 1;
        continue;
      }
    }
    new_ids[j] = *probe(tokens.key_of(token), token) + 1;
    if (tokens.refused) return kRefused;
  }
  return kNumbered;
}

}  // namespace factsum::bindings
