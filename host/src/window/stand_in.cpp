#include "window/stand_in.hpp"

#include <utility>

namespace takt::host {

StandIn::~StandIn() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock{mutex_};
    dismissed_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void StandIn::during(bool needed, const std::function<void()>& wait) {
  constexpr std::chrono::milliseconds longer_than_a_picture{40};
  if (!needed) return wait();
  if (!thread_.joinable()) thread_ = std::thread{&StandIn::stand_by, this};
  {
    const std::scoped_lock lock{mutex_};
    due_ = Clock::now() + longer_than_a_picture;
  }
  changed_.notify_one();
  wait();
  recall();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void StandIn::recall() {
  const std::scoped_lock lock{mutex_};
  due_.reset();
}

void StandIn::stand_by() {
  constexpr std::chrono::milliseconds pause{8};
  for (std::unique_lock lock{mutex_}; !dismissed_;) {
    if (!due_ || failure_) {
      changed_.wait(lock);
    } else if (const Clock::time_point due = *due_; Clock::now() < due) {
      changed_.wait_until(lock, due);
    } else {
      try {
        work_();
      } catch (...) {
        failure_ = std::current_exception();
      }
      due_ = Clock::now() + pause;
    }
  }
}

}  // namespace takt::host
