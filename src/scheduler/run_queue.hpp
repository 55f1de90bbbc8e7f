#pragma once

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
};

/// The tasks of one phase: a dense array in the order spawned, and a bit for each that wants a turn.
/// A sleeping task keeps its place, so waking it is one bit, and nothing is ever sorted.
class RunQueue {
 public:
  struct Slot {
    Promise* resume = nullptr;  // set if the next turn is a plain resume, which then never reads the task
    Queued* task = nullptr;     // null once the task has ended
  };

  explicit RunQueue(Arena& arena) noexcept : slots_(arena), ready_(arena) {}

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t task_count() const noexcept { return size_ - gaps_; }
  Slot& operator[](std::size_t place) const noexcept { return slots_[place]; }
  [[nodiscard]] std::uint64_t* ready() noexcept { return ready_.data(); }

  /// Makes sure that one `append` needs no memory.
  void reserve_one() {
    if (size_ / 64 == ready_.size()) ready_.push_back(0);
    if (size_ == slots_.capacity()) slots_.grow();
  }

  void append(Queued& task) noexcept {
    task.place = static_cast<std::uint32_t>(size_);
    slots_[size_++] = {task.top, &task};
    ++appended_;
  }

  void remove(const Queued& task) noexcept {
    bitmap::clear(ready(), task.place);
    slots_[task.place] = {};
    ++gaps_;
  }

  /// Closes some of the gaps that ended tasks left. Never call it while the queue runs.
  void compact() noexcept;

 private:
  Chunked<Slot, ArenaAllocator, 64> slots_;  // a chunk for each word of `ready_`
  std::vector<std::uint64_t, ArenaAllocator<std::uint64_t>> ready_;
  std::size_t size_ = 0;
  std::size_t gaps_ = 0;
  std::size_t appended_ = 0;  // since the last `compact`
  std::size_t read_ = 0;      // where the compaction stands; all from `write_` to `read_` is one gap
  std::size_t write_ = 0;
};

}  // namespace takt::detail
