// Which instruction sets this build and this processor have in common.
#pragma once

#include <string>
#include <vector>

namespace factsum {

// Names, from "baseline" to the fastest.
std::vector<std::string> available_isas();

// The one that FACTSUM_ISA names, or else the fastest. Throws if it is not available.
std::string chosen_isa();

}  // namespace factsum
