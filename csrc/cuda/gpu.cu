#include <cudaTypedefs.h>
#include <cuda_runtime.h>
#include <dlfcn.h>

#include <cstdio>

#include "cuda/gpu.hpp"
#include "cuda/kernels/all.hpp"

namespace factsum::cuda {
namespace {

constexpr std::size_t kLaunchBytes = std::size_t{2} << 30;  // also what the pool keeps when idle

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report it again
  const char* hint = status == cudaErrorInitializationError
                         ? "; CUDA cannot be used after fork(), so start processes with 'spawn'"
                         : "";
  throw DeviceError(std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status) +
                    hint);
}

// For destructors. At exit, and in a forked child, the driver has already let go of everything.
void report(cudaError_t status, const char* doing) noexcept {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  if (status == cudaErrorCudartUnloading || status == cudaErrorInitializationError) return;
  std::fprintf(stderr, "factsum: CUDA failed while %s: %s\n", doing, cudaGetErrorString(status));
}

// The driver's own calls for the thread's context. Neither opens one.
struct Contexts {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  PFN_cuCtxGetCurrent_v4000 get = find<PFN_cuCtxGetCurrent_v4000>("cuCtxGetCurrent");
  PFN_cuCtxSetCurrent_v4000 set = find<PFN_cuCtxSetCurrent_v4000>("cuCtxSetCurrent");

  template <class Function>
  Function find(const char* name) const {
    return driver ? reinterpret_cast<Function>(dlsym(driver, name)) : nullptr;
  }
};

// Other libraries in the process rely on the thread's current context, so it is put back, also
// where there was none. cudaSetDevice() cannot do that: it would open a context on GPU 0.
class Selected {
 public:
  explicit Selected(int number) {
    if (!contexts().get || !contexts().set) return;
    // This fails only before the driver starts, or after a fork(), which the next call reports.
    saved_ = contexts().get(&before_) == CUDA_SUCCESS;
    status = cudaSetDevice(number);
  }
  ~Selected() {
    if (saved_) contexts().set(before_);
  }

  cudaError_t status = cudaErrorInsufficientDriver;

 private:
  static const Contexts& contexts() {
    static const Contexts found;
    return found;
  }

  CUcontext before_ = nullptr;
  bool saved_ = false;
};

// Every call that may need a context goes through this, or the runtime would open one on GPU 0.
template <class Call>
cudaError_t on(int number, Call call) {
  const Selected selected(number);
  return selected.status == cudaSuccess ? call() : selected.status;
}

struct Block {
  static constexpr int kThreads = kMostThreads, kWarp = 32;

  __device__ int thread() const { return threadIdx.x; }
  __device__ std::size_t index() const { return blockIdx.x; }
  __device__ void sync() const { __syncthreads(); }
  __device__ std::uint32_t fetch_add(std::uint32_t& counter, std::uint32_t amount) const {
    return atomicAdd(&counter, amount);
  }
  template <class T>
  __device__ T exchange(T value, int distance) const {
    return __shfl_xor_sync(0xffffffff, value, distance);
  }
};

template <class Kernel>
__global__ void __launch_bounds__(Block::kThreads, Kernel::kResident)
    run(const __grid_constant__ Kernel kernel) {
  __shared__ typename Kernel::Shared shared;
  Block block;
  kernel(block, shared);
}

}  // namespace

struct Gpu::State {
  int number;
  cudaMemPool_t pool;
};

std::string Gpu::build() {
  return "CUDA " + std::to_string(CUDART_VERSION / 1000) + "." +
         std::to_string(CUDART_VERSION % 1000 / 10) + " for " FACTSUM_CUDA_TARGETS;
}

int Gpu::count() {
  int driver = 0, count = 0;
  check(cudaDriverGetVersion(&driver), "looking for a driver");
  if (driver == 0) throw DeviceError("no NVIDIA driver is installed");
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaErrorNoDevice) check(status, "looking for GPUs");
  return count;
}

Gpu::Gpu(int number, std::size_t most_bytes) : state_(new State{number}), most_bytes_(most_bytes) {
  cudaDeviceProp found;
  check(cudaGetDeviceProperties(&found, number), "reading the GPU's properties");
  const int capability = 10 * found.major + found.minor;
  const std::string name = found.name + (" (sm_" + std::to_string(capability) + ")");
  if (capability < 75) throw DeviceError(name + " is older than sm_75");
  properties_ = {name, found.totalGlobalMem, std::size_t(found.multiProcessorCount),
                 Block::kThreads, kLaunchBytes};

  cudaMemPoolProps pool{};
  pool.allocType = cudaMemAllocationTypePinned;
  pool.location = {cudaMemLocationTypeDevice, number};
  const auto make_pool = [&] {
    std::uint64_t kept = kLaunchBytes + kLaunchBytes / 4;
    const cudaError_t status = cudaMemPoolCreate(&state_->pool, &pool);
    if (status != cudaSuccess) return status;
    return cudaMemPoolSetAttribute(state_->pool, cudaMemPoolAttrReleaseThreshold, &kept);
  };
  check(on(number, make_pool), "making a pool");
}

Gpu::~Gpu() {
  report(on(state_->number, [&] { return cudaMemPoolDestroy(state_->pool); }), "closing its pool");
}

void* Gpu::try_allocate(std::size_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = on(state_->number, [&] {
    return cudaMallocFromPoolAsync(&memory, bytes, state_->pool, cudaStreamPerThread);
  });
  if (status != cudaErrorMemoryAllocation) {
    check(status, "allocating");
    return memory;
  }
  cudaGetLastError();
  return nullptr;
}

void Gpu::free(void* memory) noexcept {
  report(on(state_->number, [&] { return cudaFreeAsync(memory, cudaStreamPerThread); }), "freeing");
}

void Gpu::upload(void* to, const void* from, std::size_t bytes) {
  // From pageable memory, the call returns once the bytes are staged.
  const auto copy = [&] {
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread);
  };
  check(on(state_->number, copy), "copying to the GPU");
}

void Gpu::download(void* to, const void* from, std::size_t bytes) {
  const auto copy = [&] {
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread);
  };
  check(on(state_->number, copy), "running a kernel, or copying its result");
  finish();
}

void Gpu::finish() {
  check(on(state_->number, [] { return cudaStreamSynchronize(cudaStreamPerThread); }),
        "running a kernel");
}

template <class Kernel>
void Gpu::launch(const Kernel& kernel, std::size_t blocks) {
  if (blocks == 0) return;
  if (blocks > INT32_MAX) throw DeviceError("one item needs more blocks than a launch can have");
  const auto start = [&] {
    run<<<blocks, Block::kThreads, 0, cudaStreamPerThread>>>(kernel);
    return cudaGetLastError();
  };
  check(on(state_->number, start), "launching a kernel");
}

FACTSUM_INSTANTIATE_KERNELS

}  // namespace factsum::cuda
