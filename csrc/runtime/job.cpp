#include "runtime/job.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <vector>

namespace factsum {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};

// Unwinds a worker once another has failed; the first failure is the one reported.
struct Stopped {};

}  // namespace

Job::Job(int threads, std::function<void()> poll) : threads_(threads), poll_(std::move(poll)) {
  if (threads < 1) throw std::invalid_argument("threads must be at least 1");
}

void Job::checkpoint() {
  if (stopped_.load(std::memory_order_relaxed)) throw Stopped{};
  if (std::this_thread::get_id() == owner_) poll_if_due();
}

void Job::poll_if_due() {
  const auto now = std::chrono::steady_clock::now();
  if (!poll_ || now - last_poll_ < kPollInterval) return;
  last_poll_ = now;
  poll_();
}

void Job::run(std::size_t workers, const std::function<void()>& body) {
  workers = std::min(workers, threads_);
  if (workers == 0) return;
  if (workers == 1) return body();

  std::mutex mutex;
  std::condition_variable finished;
  std::size_t done = 0;
  std::exception_ptr error;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!error) error = std::current_exception();
      stopped_ = true;
    }
  };

  std::vector<std::thread> helpers;
  guarded([&] {
    while (helpers.size() + 1 < workers) {
      helpers.emplace_back([&] {
        guarded(body);
        const std::lock_guard lock(mutex);
        ++done;
        finished.notify_one();
      });
    }
    body();
    const auto all_done = [&] {
      std::unique_lock lock(mutex);
      return finished.wait_for(lock, kPollInterval, [&] { return done == helpers.size(); });
    };
    while (!all_done()) poll_if_due();
  });
  for (auto& helper : helpers) helper.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace factsum
