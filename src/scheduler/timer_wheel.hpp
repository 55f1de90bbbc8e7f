#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "arena/arena.hpp"
#include "scheduler/prefetch.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/scheduler/wait.hpp"

namespace takt::detail {

/// Sleeping lines by the frame in which to wake them.
///
/// The wheel has one level. A line that sleeps for longer than a turn of it is woken early, finds that its
/// time has not come and sleeps again. Those early calls are spread out, so there is never a cascade.
///
/// In a large world each step along a list misses the cache. Such a world has several lanes for each frame,
/// and walks them side by side, so that the misses overlap.
class TimerWheel {
 public:
  /// Call as the world grows. It takes memory once.
  void fit(std::size_t tasks, Arena& arena) {
    if (tasks < 16384 || wide_) return;
    wide_ = std::construct_at(ArenaAllocator<Wide>{arena}.allocate(1));
  }

  void add(Line& line, std::int64_t now, std::int64_t ahead) noexcept {
    assert(ahead > 0 && "a timer for the present frame would be a whole turn of the wheel late");
    if (ahead >= span) [[unlikely]] {
      if (ahead == frames_until(Poll::sleep)) return;
      spread_ = (spread_ + 1) % (span / 2);
      ahead = (span / 2) + spread_;
    }
    const std::size_t bucket = bucket_of(now + ahead);
    (wide_ ? (*wide_)[bucket][++lane_ % lane_count] : narrow_[bucket]).push(line);
  }

  /// Calls `wake(line, likely_cold)`: whether the world is too large for the cache.
  template <class Wake>
  void take_due(std::int64_t frame, Wake wake) noexcept {
    const std::size_t bucket = bucket_of(frame);
    narrow_[bucket].drain([&](Line& line) { wake(line, false); });
    if (!wide_) return;
    for (const List<Line>& lane : (*wide_)[bucket_of(frame + 1)]) prefetch(lane.front(), 96);
    for (bool more = true; std::exchange(more, false);) {
      for (List<Line>& lane : (*wide_)[bucket]) {
        Line* line = lane.pop();
        if (!line) continue;
        prefetch(lane.front(), 96);
        wake(*line, true);
        more = true;
      }
    }
  }

  /// For validation.
  template <class Visit>
  void for_each_list(Visit visit) const {
    for (const List<Line>& list : narrow_) visit(list);
    if (!wide_) return;
    for (const auto& lanes : *wide_)
      for (const List<Line>& lane : lanes) visit(lane);
  }

 private:
  static constexpr std::int64_t span = 1024;
  static constexpr std::size_t lane_count = 16;
  using Wide = std::array<std::array<List<Line>, lane_count>, span>;

  static std::size_t bucket_of(std::int64_t frame) noexcept { return static_cast<std::size_t>(frame) % span; }

  Wide* wide_ = nullptr;
  std::size_t lane_ = 0;
  std::int64_t spread_ = 0;
  std::array<List<Line>, span> narrow_;
};

}  // namespace takt::detail
