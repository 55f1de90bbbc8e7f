#include "scheduler/run_queue.hpp"

#include <algorithm>
#include <utility>

#include "base/invariant.hpp"

namespace takt::detail {

void RunQueue::grow() {
  const std::size_t words = ready_.size() + 1 + (ready_.size() / 4);
  ready_.reserve(words);
  slots_.reserve(64 * words);
  ready_.resize(words, ~std::uint64_t{0});
  slots_.resize(capacity_ = 64 * words);
}

void RunQueue::compact() noexcept {
  // A share in each frame, so that a large world has no hitch; enough to outrun spawning.
  const std::size_t budget = 1024 + (3 * (size_ - std::exchange(size_then_, size_)));
  if (read_ == 0 && gaps_ * 2 <= size_) return;

  const std::size_t stop = std::min(size_, read_ + budget);
  Slot* const slots = slots_.data();
  std::uint64_t* const words = ready();
  std::byte* const base = base_;
  std::size_t write = write_;
  for (std::size_t read = read_; read < stop;) {
    // Most tasks are ready, so it marks those that are not, and then flips the bits of all that moved.
    const std::size_t first = write;
    const std::uint64_t mask = bitmap::mask(read, stop);
    const std::uint64_t asleep = ~words[read / 64];
    words[read / 64] &= ~mask;
    for (const std::size_t end = std::min(stop, (read | 63U) + 1); read < end; ++read) {
      const Slot slot = slots[read];
      if (slot.task == 0) continue;
      if ((asleep & bitmap::bit(read)) != 0) bitmap::set(words, write);
      reinterpret_cast<Queued*>(address(base, slot.task))->place = static_cast<std::uint32_t>(write);
      slots[read].task = 0;
      slots[write++] = slot;
    }
    bitmap::flip_range(words, first, write);
  }
  read_ = static_cast<std::uint32_t>(stop);
  write_ = static_cast<std::uint32_t>(write);
  if (read_ < size_) return;

  bitmap::flip_range(words, write_, size_);
  gaps_ -= size_ - write_;
  size_then_ = size_ = write_;
  read_ = write_ = 0;
}

void RunQueue::validate() const {
  expect(write_ <= read_ && read_ <= size_ && size_ <= slots_.size(), "a queue's marks are in order");
  std::size_t gaps = 0;
  for (std::size_t place = 0; place < size_; ++place) {
    const Queued* task = task_at(place);
    expect(task ? task->place == place : !is_ready(place), "a task knows its place, and no gap is ready");
    expect(!task || place < write_ || place >= read_, "compaction leaves one gap behind it");
    gaps += task ? 0 : 1;
  }
  expect(gaps == gaps_, "a queue counts its gaps");
  for (std::size_t place = size_; place < capacity_; ++place)
    expect(is_ready(place), "the bits past a queue's end are set");
}

bool RunQueue::begins_with(const Queued& task, const void* coroutine) const noexcept {
  const std::uint32_t next = slots_[task.place].next;
  if (next % 2 == 0) return coroutine && next == offset_of(coroutine);
  return next == offset_of(&stand_in_) + 1 ||
         (task.wait && !task.wait->is_fork && next == offset_of(task.wait) + 1);
}

}  // namespace takt::detail
