// A small GPU made of host threads, on which the sanitizers can watch the real kernel bodies.
// It orders memory no more than a GPU does, and hands out memory full of NaNs.
#include <pthread.h>

#include <array>
#include <cstring>
#include <thread>
#include <vector>

#include "cuda/gpu.hpp"
#include "cuda/kernels/all.hpp"

namespace factsum::cuda {
namespace {

constexpr int kThreads = 8, kWarp = 4, kMultiprocessors = 2;
constexpr int kPoison = 0xff;

// What the threads of one block have in common.
struct Team {
  Team() {
    for (auto& barrier : barriers) pthread_barrier_init(&barrier, nullptr, kThreads);
  }
  ~Team() {
    for (auto& barrier : barriers) pthread_barrier_destroy(&barrier);
  }

  // Two, used in turn. With one, a thread that is slow to wake would seem to follow what the
  // others did after the barrier, and ThreadSanitizer would miss races.
  std::array<pthread_barrier_t, 2> barriers;
  // A value with the number of its exchange. Relaxed, because a shuffle orders no memory.
  std::atomic<std::uint64_t> posted[2][kThreads] = {};
};

struct Block {
  static constexpr int kThreads = cuda::kThreads, kWarp = cuda::kWarp;

  int thread() const { return own; }
  std::size_t index() const { return block; }
  void sync() { pthread_barrier_wait(&team.barriers[syncs++ % 2]); }
  std::uint32_t fetch_add(std::uint32_t& counter, std::uint32_t amount) const {
    return std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
  }

  template <class T>
  T exchange(T value, int distance) {
    auto& posted = team.posted[++exchanges % 2];
    posted[own].store(exchanges << 32 | std::bit_cast<std::uint32_t>(value),
                      std::memory_order_relaxed);
    for (int mate = own / kWarp * kWarp, end = mate + kWarp; mate < end; ++mate) {
      while (posted[mate].load(std::memory_order_relaxed) >> 32 != exchanges)
        std::this_thread::yield();
    }
    return std::bit_cast<T>(std::uint32_t(posted[own ^ distance].load(std::memory_order_relaxed)));
  }

  Team& team;
  int own;
  std::size_t block;
  std::uint64_t syncs = 0, exchanges = 0;
};

}  // namespace

struct Gpu::State {};

std::string Gpu::build() { return "EMULATED on host threads, for tests"; }
int Gpu::count() { return 1; }

Gpu::Gpu(int, std::size_t most_bytes)
    : properties_{"emulated GPU", most_bytes, kMultiprocessors, kThreads, std::size_t{1} << 20},
      most_bytes_(most_bytes) {}

Gpu::~Gpu() = default;

void* Gpu::try_allocate(std::size_t bytes) {
  void* memory = std::malloc(bytes);
  return memory ? std::memset(memory, kPoison, bytes) : nullptr;
}

void Gpu::free(void* memory) noexcept { std::free(memory); }
void Gpu::upload(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
void Gpu::download(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
void Gpu::finish() {}

template <class Kernel>
void Gpu::launch(const Kernel& kernel, std::size_t blocks) {
  struct Multiprocessor {
    Team team;
    typename Kernel::Shared shared;
  };
  std::vector<Multiprocessor> running(std::min<std::size_t>(blocks, kMultiprocessors));
  std::vector<std::jthread> threads;
  for (std::size_t first = 0; first < running.size(); ++first) {
    for (int own = 0; own < kThreads; ++own) {
      threads.emplace_back([&, first, own] {
        auto& [team, shared] = running[first];
        for (Block block{team, own, first}; block.block < blocks; block.block += running.size()) {
          if (own == 0) std::memset(static_cast<void*>(&shared), kPoison, sizeof shared);
          block.sync();
          kernel(block, shared);
          block.sync();
        }
      });
    }
  }
}

FACTSUM_INSTANTIATE_KERNELS

}  // namespace factsum::cuda
