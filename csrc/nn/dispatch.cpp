#include "nn/kernels.hpp"
#include "runtime/isa.hpp"

#define FACTSUM_DECLARE(isa)      \
  namespace isa {                 \
  extern const Kernels kKernels;  \
  extern const Int8Kernels kInt8; \
  }

namespace factsum::nn {

FACTSUM_DECLARE(baseline)
FACTSUM_DECLARE(avx2)
FACTSUM_DECLARE(avx2vnni)
FACTSUM_DECLARE(avx512)
FACTSUM_DECLARE(avx512vnni)
FACTSUM_DECLARE(dotprod)

namespace {

template <const Kernels& floats, const Int8Kernels& int8>
const Kernels& joined() {
  static const Kernels both = [] {
    Kernels kernels = floats;
    kernels.int8 = &int8;
    return kernels;
  }();
  return both;
}

}  // namespace

const Kernels& select_kernels() {
  [[maybe_unused]] const std::string isa = chosen_isa();
#if defined(FACTSUM_X86)
  if (isa == "avx512vnni") return joined<avx512::kKernels, avx512vnni::kInt8>();
  if (isa == "avx512") return joined<avx512::kKernels, avx512::kInt8>();
  if (isa == "avx2vnni") return joined<avx2::kKernels, avx2vnni::kInt8>();
  if (isa == "avx2") return joined<avx2::kKernels, avx2::kInt8>();
#elif defined(FACTSUM_ARM)
  if (isa == "dotprod") return joined<baseline::kKernels, dotprod::kInt8>();
#endif
  return baseline::kKernels;
}

}  // namespace factsum::nn
