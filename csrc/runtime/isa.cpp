#include "runtime/isa.hpp"

#include <cstdlib>
#include <stdexcept>

#if defined(FACTSUM_X86)
#include <cpuid.h>
#elif defined(FACTSUM_ARM) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace factsum {

std::vector<std::string> available_isas() {
  std::vector<std::string> names{"baseline"};
#if defined(FACTSUM_X86)
  unsigned eax, ebx, ecx, edx;  // older compilers' __builtin_cpu_supports does not know every set
  const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C);
  if (f16c && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    names.emplace_back("avx2");
    if (__get_cpuid_count(7, 1, &eax, &ebx, &ecx, &edx) && (eax & bit_AVXVNNI))
      names.emplace_back("avx2vnni");
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw")) {
      names.emplace_back("avx512");
      if (__builtin_cpu_supports("avx512vnni")) names.emplace_back("avx512vnni");
    }
  }
#elif defined(FACTSUM_ARM) && defined(__linux__)
  if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) names.emplace_back("dotprod");
#elif defined(FACTSUM_ARM) && defined(__APPLE__)
  names.emplace_back("dotprod");  // every Arm Mac has them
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
