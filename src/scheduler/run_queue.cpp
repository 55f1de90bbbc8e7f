#include "scheduler/run_queue.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace takt::detail
