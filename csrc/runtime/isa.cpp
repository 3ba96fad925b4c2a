#include "runtime/isa.hpp"

#include <cstdlib>
#include <stdexcept>

#ifdef FACTSUM_X86
#include <cpuid.h>
#endif

namespace factsum {

std::vector<std::string> available_isas() {
  std::vector<std::string> names{"baseline"};
#ifdef FACTSUM_X86
  unsigned eax, ebx, ecx, edx;  // older compilers' __builtin_cpu_supports does not know F16C
  const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C);
  if (f16c && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    names.emplace_back("avx2");
    if (__builtin_cpu_supports("avx512f")) names.emplace_back("avx512");
  }
#endif
  return names;
}

std::string chosen_isa() {
  const auto names = available_isas();
  const char* forced = std::getenv("FACTSUM_ISA");
  if (forced == nullptr || *forced == '\0') return names.back();
  std::string listed;
  for (const auto& name : names) {
    if (name == forced) return name;
    listed += (listed.empty() ? "" : ", ") + name;
  }
  throw std::invalid_argument("FACTSUM_ISA is '" + std::string(forced) +
                              "', but this processor runs only: " + listed);
}

}  // namespace factsum
