#pragma once

#include <cassert>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "arena/arena.hpp"
#include "scheduler/bitmap.hpp"
#include "takt/detail/scheduler/wait.hpp"

namespace takt::detail {

/// A line that has a place in a `RunQueue`.
struct Queued : Line {
  std::uint32_t place = 0;
  std::uint32_t index = 0;  // in the table of tasks
};

/// The tasks of one phase: a dense array in the order spawned, and a bit for each that wants a turn.
/// A sleeping task keeps its place, so waking it is one bit, and nothing is ever sorted.
class RunQueue {
 public:
  /// Both are offsets into the arena, in units of four bytes, so that a cache line holds eight slots.
  struct Slot {
    /// How the next turn begins, so that a turn which ends there never reads the task:
    /// a coroutine to resume or, plus one, a wait to poll.
    std::uint32_t next = 0;
    std::uint32_t task = 0;  // 0 once the task has ended
  };

  /// What a slot's wait answers if the turn does not begin so simply.
  static constexpr Poll unpolled{-1};

  explicit RunQueue(Arena& arena) noexcept : base_(arena.base()), slots_(arena), ready_(arena) {}

  [[nodiscard]] std::byte* base() const noexcept { return base_; }
  static std::byte* address(std::byte* base, std::uint32_t offset) noexcept {
    return base + (std::size_t{offset} * 4);
  }

  [[nodiscard]] Queued* task_at(std::size_t place) const noexcept {
    return slots_[place].task != 0 ? reinterpret_cast<Queued*>(address(base_, slots_[place].task)) : nullptr;
  }

  /// One of these says how the task's next turn begins.
  void resume_next(const Queued& task, std::coroutine_handle<> coroutine) noexcept {
    slots_[task.place].next = offset_of(coroutine.address());
  }
  void poll_next(const Queued& task, const Wait& wait) noexcept {
    const std::uint64_t offset =
        (reinterpret_cast<std::uintptr_t>(&wait) - reinterpret_cast<std::uintptr_t>(base_)) / 4;
    if (offset >= Arena::largest / 4) [[unlikely]]
      return walk_next(task);  // it was moved from outside the arena
    assert(offset % 2 == 0);
    slots_[task.place].next = static_cast<std::uint32_t>(offset) + 1;
  }
  void walk_next(const Queued& task) noexcept { slots_[task.place].next = offset_of(&stand_in_) + 1; }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t task_count() const noexcept { return size_ - gaps_; }
  /// `grow` moves them.
  [[nodiscard]] const Slot* slots() const noexcept { return slots_.data(); }
  [[nodiscard]] std::uint64_t* ready() noexcept { return ready_.data(); }

  [[nodiscard]] bool is_ready(std::size_t place) const noexcept {
    return (ready_[place / 64] & bitmap::bit(place)) != 0;
  }

  /// `append` needs room, and only `grow` needs memory.
  [[nodiscard]] bool full() const noexcept { return size_ == capacity_; }
  void grow();

  /// Appends a task that wants a turn, in which this coroutine is resumed.
  void append(Queued& task, std::coroutine_handle<> coroutine) noexcept {
    append(task, offset_of(coroutine.address()));
  }
  /// The same for one whose first turn is not so simple.
  void append(Queued& task) noexcept { append(task, offset_of(&stand_in_) + 1); }

  void remove(const Queued& task) noexcept {
    assert(task_at(task.place) == &task);
    const std::size_t place = task.place;
    slots_[place].task = 0;
    bitmap::clear(ready(), place);
    ++gaps_;
  }

  /// Closes some of the gaps that ended tasks left. Never call it while the queue runs.
  void compact() noexcept;

  void validate() const;
  /// For validation: whether the task's slot fits its wait, or this coroutine.
  [[nodiscard]] bool begins_with(const Queued& task, const void* coroutine) const noexcept;

 private:
  struct StandIn final : Wait {
    Poll poll(Line& /*line*/) noexcept override { return unpolled; }
  };

  void append(Queued& task, std::uint32_t next) noexcept {
    assert(!full() && is_ready(size_));
    const std::size_t place = size_++;
    slots_[place] = {next, offset_of(&task)};
    task.place = static_cast<std::uint32_t>(place);
  }

  [[nodiscard]] std::uint32_t offset_of(const void* object) const noexcept {
    return static_cast<std::uint32_t>(
        static_cast<std::size_t>(static_cast<const std::byte*>(object) - base_) / 4);
  }

  std::byte* base_;
  std::vector<Slot, ArenaAllocator<Slot>> slots_;  // a multiple of 64, of which `size_` are in use
  std::vector<std::uint64_t, ArenaAllocator<std::uint64_t>>
      ready_;  // set past `size_`, so that appending need not
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t gaps_ = 0;
  std::size_t size_then_ = 0;  // after the last `compact`
  std::uint32_t read_ = 0;     // where the compaction stands; all from `write_` to `read_` is one gap
  std::uint32_t write_ = 0;
  StandIn stand_in_;
};

}  // namespace takt::detail
