#pragma once

#include <cassert>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "arena/arena.hpp"
#include "scheduler/bitmap.hpp"
#include "takt/detail/chunked.hpp"
#include "takt/detail/wait.hpp"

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
    /// How the next turn begins, if that is simple, so that a turn which ends there never reads the task:
    /// a coroutine to resume or, plus one, a wait to poll. Otherwise 0.
    std::uint32_t next = 0;
    std::uint32_t task = 0;  // 0 once the task has ended
  };

  explicit RunQueue(Arena& arena) noexcept : base_(arena.base()), slots_(arena), ready_(arena) {}

  [[nodiscard]] std::byte* base() const noexcept { return base_; }
  static std::byte* address(std::byte* base, std::uint32_t offset) noexcept {
    return base + (std::size_t{offset} * 4);
  }

  [[nodiscard]] Queued* task_at(std::size_t place) const noexcept {
    return slots_[place].task != 0 ? reinterpret_cast<Queued*>(address(base_, slots_[place].task)) : nullptr;
  }

  /// One of these says how the task's next turn begins.
  void resume_next(const Queued& task, std::coroutine_handle<> coroutine) const noexcept {
    slots_[task.place].next = offset_of(coroutine.address());
  }
  void poll_next(const Queued& task, const Wait& wait) const noexcept {
    const std::uint32_t offset = wait.is_fork ? 0 : offset_of(&wait);
    assert(offset % 2 == 0 && "a wait is aligned to 8 bytes");
    slots_[task.place].next = offset != 0 ? offset + 1 : 0;
  }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t task_count() const noexcept { return size_ - gaps_; }
  Slot& operator[](std::size_t place) const noexcept { return slots_[place]; }
  [[nodiscard]] std::uint64_t* ready() noexcept { return ready_.data(); }

  [[nodiscard]] bool is_ready(std::size_t place) const noexcept {
    return (ready_[place / 64] & bitmap::bit(place)) != 0;
  }

  /// `append` needs room, and only `grow` needs memory.
  [[nodiscard]] bool full() const noexcept { return size_ == slots_.capacity(); }
  void grow();

  void append(Queued& task, std::coroutine_handle<> coroutine, bool wants_turn) noexcept {
    assert(!full() && !is_ready(size_));
    task.place = static_cast<std::uint32_t>(size_);
    if (wants_turn) bitmap::set(ready(), size_);
    slots_[size_++] = {offset_of(coroutine.address()), offset_of(&task)};
    ++appended_;
  }

  void remove(const Queued& task) noexcept {
    assert(task_at(task.place) == &task);
    bitmap::clear(ready(), task.place);
    slots_[task.place] = {};
    ++gaps_;
  }

  /// Closes some of the gaps that ended tasks left. Never call it while the queue runs.
  void compact() noexcept;

  void validate() const;
  /// For validation: whether the task's slot fits its wait or, with none, this coroutine.
  [[nodiscard]] bool begins_with(const Queued& task, std::coroutine_handle<> coroutine) const noexcept;

 private:
  // 0 for what lies outside the arena, as a wait that was moved from there may.
  [[nodiscard]] std::uint32_t offset_of(const void* object) const noexcept {
    const std::uint64_t offset =
        reinterpret_cast<std::uintptr_t>(object) - reinterpret_cast<std::uintptr_t>(base_);
    return offset < Arena::largest ? static_cast<std::uint32_t>(offset / 4) : 0;
  }

  std::byte* base_;
  Chunked<Slot, ArenaAllocator, 64> slots_;  // a chunk for each word of `ready_`
  std::vector<std::uint64_t, ArenaAllocator<std::uint64_t>> ready_;
  std::size_t size_ = 0;
  std::size_t gaps_ = 0;
  std::size_t appended_ = 0;  // since the last `compact`
  std::size_t read_ = 0;      // where the compaction stands; all from `write_` to `read_` is one gap
  std::size_t write_ = 0;
};

}  // namespace takt::detail
