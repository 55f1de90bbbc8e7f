#include "scheduler/run_queue.hpp"

#include <algorithm>
#include <utility>

#include "invariant.hpp"

namespace takt::detail {

void RunQueue::grow() {
  if (const std::size_t words = slots_.capacity() / 64; ready_.size() < (2 * words) + 1)
    ready_.resize((4 * words) + 1);
  slots_.grow();
}

void RunQueue::compact() noexcept {
  // A share in each frame, so that a large world has no hitch; enough to outrun spawning.
  const std::size_t budget = 1024 + (3 * std::exchange(appended_, 0));
  if (read_ == 0 && gaps_ * 2 <= size_) return;

  for (const std::size_t stop = std::min(size_, read_ + budget); read_ < stop; ++read_) {
    Queued* task = task_at(read_);
    if (!task) continue;
    const Slot slot = std::exchange(slots_[read_], {});
    if (bitmap::clear(ready(), read_)) bitmap::set(ready(), write_);
    task->place = static_cast<std::uint32_t>(write_);
    slots_[write_++] = slot;
  }
  if (read_ == size_) {
    gaps_ -= size_ - write_;
    size_ = write_;
    read_ = write_ = 0;
  }
}

void RunQueue::validate() const {
  expect(write_ <= read_ && read_ <= size_ && size_ <= slots_.capacity(), "a queue's marks are in order");
  std::size_t gaps = 0;
  for (std::size_t place = 0; place < size_; ++place) {
    const Queued* task = task_at(place);
    expect(task ? task->place == place : !is_ready(place), "a task knows its place, and no gap is ready");
    expect(!task || place < write_ || place >= read_, "compaction leaves one gap behind it");
    gaps += task ? 0 : 1;
  }
  expect(gaps == gaps_, "a queue counts its gaps");
  expect(bitmap::find(ready_.data(), size_, ready_.size() * 64) == ready_.size() * 64,
         "nothing past a queue's end is ready");
}

bool RunQueue::begins_with(const Queued& task, std::coroutine_handle<> coroutine) const noexcept {
  const std::uint32_t next = slots_[task.place].next;
  if (!task.wait) return next == offset_of(coroutine.address());
  return next == 0 || (!task.wait->is_fork && next == offset_of(task.wait) + 1);
}

}  // namespace takt::detail
