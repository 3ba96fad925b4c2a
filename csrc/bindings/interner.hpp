// Python tokens to integers, for alignment. This conversion is most of align_batch()'s time.
#pragma once

#include "bindings/convert.hpp"

namespace factsum::bindings {

// Numbers each pair's tokens on their own, so that the ids align as the tokens do. Tokens that
// are sure to be kept, such as the prefix that both sides share, are all numbered 0.
class Interner {
 public:
  enum Outcome {
    kRefused,
    kNumbered,
    kSkips,  // one side is a subsequence of the other, whose remaining tokens are numbered 1
  };

  // Any two iterables of hashable tokens. `index` names the pair in messages.
  Outcome number(PyObject* draft, PyObject* revision, std::size_t index);

  struct Pair {
    std::span<PyObject*> draft, revision;
  };

  // Of two lists or tuples.
  static Pair pair_of(PyObject* draft, PyObject* revision) {
    return {{PySequence_Fast_ITEMS(draft), std::size_t(Py_SIZE(draft))},
            {PySequence_Fast_ITEMS(revision), std::size_t(Py_SIZE(revision))}};
  }

  // Refuses all but exact strs. It writes to no object and calls no Python, so any thread may run
  // it while the one that waits for it holds the GIL.
  Outcome number_strings(Pair pair);

  std::span<const std::int32_t> draft() const { return {ids_.data(), n_}; }
  std::span<const std::int32_t> revision() const { return {ids_.data() + n_, m_}; }

  // An ASCII string of under 16 letters whole, padded with 0xff; or any other token's hash.
  struct Key {
    std::uint64_t head = 0, tail = 0;
  };

 private:
  template <class Tokens>
  Outcome number_as(Pair pair);

  std::size_t n_ = 0, m_ = 0;
  std::vector<std::int32_t> ids_;    // the draft's, then the revision's
  std::vector<Key> keys_;            // a blank, then the draft's
  std::vector<std::int32_t> slots_;  // a hash table of places in the draft
};

inline bool is_plain(PyObject* tokens) {
  return PyList_CheckExact(tokens) || PyTuple_CheckExact(tokens);
}

}  // namespace factsum::bindings
