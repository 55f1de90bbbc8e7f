#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "arena/arena.hpp"
#include "scheduler/run_queue.hpp"
#include "scheduler/timer_wheel.hpp"
#include "takt/phase.hpp"

namespace takt::detail {

/// The world's frame, and who runs when: a queue for each phase, and the timers.
class Scheduler {
 public:
  explicit Scheduler(Arena& arena) noexcept
      : queues_{RunQueue{arena}, RunQueue{arena}, RunQueue{arena}, RunQueue{arena}} {}

  [[nodiscard]] std::int64_t frame() const noexcept { return frame_; }
  /// From the start of the first phase to the end of the last.
  [[nodiscard]] bool in_frame() const noexcept { return in_frame_; }

  [[nodiscard]] RunQueue& queue(Phase phase) noexcept { return queues_[static_cast<std::size_t>(phase)]; }
  [[nodiscard]] const std::array<RunQueue, phase_count>& queues() const noexcept { return queues_; }
  [[nodiscard]] const TimerWheel& timers() const noexcept { return timers_; }

  /// The phase's queue, with room for one more task. Only this needs memory.
  RunQueue& queue_with_room(Phase phase, Arena& arena) {
    RunQueue& wanted = queue(phase);
    if (wanted.full()) [[unlikely]] {
      timers_.fit(wanted.size(), arena);
      wanted.grow();
    }
    return wanted;
  }

  /// Has the line woken when its wait has asked to be, or earlier.
  void set_timer(Line& line, Poll answer) noexcept { timers_.add(line, frame_, frames_until(answer)); }

  /// Counts the frame, and calls `wake` for each line whose timer is due.
  template <class Wake>
  void begin_frame(Wake wake) noexcept {
    assert(!in_frame_);
    in_frame_ = true;
    timers_.take_due(++frame_, wake);
  }
  void end_frame() noexcept { in_frame_ = false; }

  /// Between frames, and only while no timer is set.
  void jump_to(std::int64_t frame) noexcept { frame_ = frame; }

 private:
  std::int64_t frame_ = 0;
  bool in_frame_ = false;
  std::array<RunQueue, phase_count> queues_;
  TimerWheel timers_;
};

}  // namespace takt::detail
