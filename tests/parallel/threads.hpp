#pragma once

#include <cstddef>
#include <takt/executor.hpp>
#include <thread>
#include <vector>

namespace parallel_support {

/// Deals the jobs round new threads, last job first. The threads share no lock or counter, so
/// ThreadSanitizer sees any race between two of them however they happen to be scheduled.
class Threads final : public takt::Executor {
 public:
  explicit Threads(std::size_t threads) : threads_(threads) {}

  void run(std::size_t count, const Jobs& jobs) override {
    const auto work = [&](std::size_t first) {
      for (std::size_t i = first; i < count; i += threads_) jobs.run(count - 1 - i);
    };
    std::vector<std::jthread> others;
    for (std::size_t first = 1; first < threads_; ++first) others.emplace_back(work, first);
    work(0);
  }

 private:
  std::size_t threads_;
};

}  // namespace parallel_support
