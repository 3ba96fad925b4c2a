// Python tokens to integers, for alignment. This conversion is most of align_batch()'s time.
#pragma once

#include "bindings/convert.hpp"

namespace factsum::bindings {

// Numbers each pair's tokens on their own, so that the ids align as the tokens do. Tokens that
// are sure to be kept, such as the prefix that both sides share, are all numbered 0.
class Interner {
 public:
  // Appends a row to `drafts` and to `revisions`. `index` names the pair in messages.
  void add(PyObject* draft, PyObject* revision, std::size_t index);

  Ragged<std::int32_t> drafts, revisions;

 private:
  // An ASCII string of under 16 letters whole, with its length; or any other token's hash.
  struct Key {
    std::uint64_t head = 0, tail = 0;
  };

  template <bool kStrings>
  static bool read_keys(PyObject* tokens, Key* keys);
  template <bool kStrings>
  bool number(PyObject* draft, PyObject* revision);

  std::vector<Key> keys_;            // a blank, the draft's, then the revision's
  std::vector<std::int32_t> slots_;  // a hash table of indices into keys_
};

}  // namespace factsum::bindings
