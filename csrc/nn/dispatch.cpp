#include "nn/kernels.hpp"
#include "runtime/isa.hpp"

namespace factsum::nn {

namespace baseline {
extern const Kernels kKernels;
}
namespace avx2 {
extern const Kernels kKernels;
}
namespace avx512 {
extern const Kernels kKernels;
}

const Kernels& select_kernels() {
  [[maybe_unused]] const std::string isa = chosen_isa();
#ifdef FACTSUM_X86
  if (isa == "avx512") return avx512::kKernels;
  if (isa == "avx2") return avx2::kKernels;
#endif
  return baseline::kKernels;
}

}  // namespace factsum::nn
