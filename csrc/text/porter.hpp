#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace factsum {

// Stems a lower-case ASCII word in place: Porter (1980), "An algorithm for suffix stripping",
// with the departures of NLTK's default mode, which is the stemmer that rouge-score uses.
// Returns the stem's length, which is at most the word's.
std::size_t porter_stem(char* word, std::size_t length);

inline void porter_stem(std::string& word) { word.resize(porter_stem(word.data(), word.size())); }

// The same for ROUGE-1.5.5's stemmer. It has none of NLTK's departures, and its fourth step may
// take up to three suffixes in turn, so that "accidental" becomes "accid".
std::string perl_stem(std::string word);

// For each of a word's first four places and each byte, a bit for each pattern that allows it.
extern const std::array<std::array<std::uint32_t, 256>, 4> kShortRoots;

// Given a word's first four bytes, the first lowest: if this is false, as it is for 99% of prose,
// the stem starts with the word's first three letters. For "going" and "added" it is true.
inline bool may_change_start(std::uint32_t start) {
  return (kShortRoots[0][start & 255] & kShortRoots[1][start >> 8 & 255] &
          kShortRoots[2][start >> 16 & 255] & kShortRoots[3][start >> 24]) != 0;
}

}  // namespace factsum
