#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace takt::host {

/// The system can hold the loop up for seconds: Windows while a window is dragged, and Xwayland while one is
/// hidden. Other players must not wait for that, so another thread works meanwhile. The two never run at
/// once.
class StandIn {
 public:
  explicit StandIn(std::function<void()> work) : work_(std::move(work)) {}
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn();

  /// Calls `wait`, and if that takes long and it is `needed`, the work again and again. It passes on what the
  /// work throws. The thread starts when it is first needed.
  void during(bool needed, const std::function<void()>& wait);
  /// From within `wait`, for code that needs the game to itself.
  void recall();

 private:
  using Clock = std::chrono::steady_clock;

  void stand_by();

  std::function<void()> work_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Clock::time_point> due_;  // while the loop waits
  bool dismissed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace takt::host
