#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>
#include <takt/takt.hpp>
#include <utility>

#include "support/errors.hpp"

/// Expects what was noted since the last check, as in "left@1 right@2": each text with its world frame.
#define EXPECT_LOG(text) EXPECT_EQ(take_log(), std::string_view{text})

namespace core {

using namespace std::chrono_literals;
using takt::Phase;
using takt::Task;

/// A duration of `count` frames at the default rate.
constexpr takt::Seconds frames(double count) { return takt::Seconds{count / 60}; }

/// Keeps a count of its living instances.
class Counted {
 public:
  explicit Counted(int& live) noexcept : live_(&live) { ++*live_; }
  Counted(const Counted& other) noexcept : Counted(*other.live_) {}
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --*live_; }

 private:
  int* live_;
};

/// A world, a log, and the small tasks that most cases need.
class Fixture : public testing::Test {
  std::string log_;  // first, as the world's destructor still writes to it

 public:
  void note(std::string_view text) {
    const takt::Outside outside;
    if (!log_.empty()) log_ += ' ';
    log_.append(text).append("@").append(std::to_string(world.frame()));
  }
  void note(std::int64_t number) { note(std::to_string(number)); }
  std::string take_log() { return std::exchange(log_, {}); }

  /// Notes `name` when it is destroyed.
  [[nodiscard]] auto guard(const char* name) {
    return takt::defer([this, name] { note(name); });
  }

  void run(int count) {
    for (int i = 0; i < count; ++i) world.step();
  }

  /// Notes `name` in every frame.
  Task<> tick(const char* name) {
    for (;; co_await takt::next_frame()) note(name);
  }

  /// Notes `name` after `count` frames, and gives `count`.
  Task<int> after(int count, const char* name) {
    co_await takt::wait_frames(count);
    note(name);
    co_return count;
  }

  /// Notes `name` when it is cancelled.
  Task<> hold(const char* name) {
    const auto cleanup = guard(name);
    co_await takt::forever();
  }

  /// Notes `name` at each pulse.
  Task<> listen(const takt::Pulse& pulse, const char* name) {
    for (;;) {
      co_await pulse;
      note(name);
    }
  }

  static Task<> throw_after(int count, const char* message) {
    co_await takt::wait_frames(count);
    throw std::runtime_error{message};
  }

  /// Runs one frame, and gives the text of its fault.
  std::string step_to_fault() {
    try {
      world.step();
    } catch (const takt::Fault& fault) {
      return fault.what();
    }
    return "no fault";
  }

  int live = 0;  ///< for `Counted`
  takt::World world;
};

}  // namespace core
