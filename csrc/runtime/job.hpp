// Threads and cancellation for one kernel call.
//
// Threads are started per call rather than pooled, so a forked child inherits nothing.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <thread>

namespace factsum {

class Job {
 public:
  // `poll` runs now and then on the constructing thread, and throws to cancel the job.
  explicit Job(int threads, std::function<void()> poll = {});

  std::size_t threads() const { return threads_; }

  // Throws if the job was cancelled or another worker failed. Long loops call it regularly.
  void checkpoint();

  // Runs `body` on up to `workers` threads, this one included, and rethrows the first error.
  void run(std::size_t workers, const std::function<void()>& body);

 private:
  void poll_if_due();

  std::size_t threads_;
  std::function<void()> poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
  std::atomic<bool> stopped_ = false;
};

// Calls `worker(i)` for every i below `count`, where each thread gets its own `make_worker()`.
// Items are handed out `grain` at a time, so a job of one grain runs inline.
template <class MakeWorker>
void parallel_for(Job& job, std::size_t count, std::size_t grain, MakeWorker make_worker) {
  std::atomic<std::size_t> next = 0;
  job.run((count + grain - 1) / grain, [&] {
    auto worker = make_worker();
    for (std::size_t first; (first = next.fetch_add(grain)) < count;) {
      job.checkpoint();
      for (std::size_t i = first; i < std::min(first + grain, count); ++i) worker(i);
    }
  });
}

}  // namespace factsum
