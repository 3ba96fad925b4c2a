#pragma once

#include <string>

namespace factsum {

// Stems a lower-case ASCII word in place: Porter (1980), "An algorithm for suffix stripping",
// with the departures of NLTK's default mode, which is the stemmer that rouge-score uses.
void porter_stem(std::string& word);

}  // namespace factsum
