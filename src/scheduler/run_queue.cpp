#include "scheduler/run_queue.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail {

void RunQueue::compact() noexcept {
  // A share in each frame, so that a large world has no hitch; enough to outrun spawning.
  const std::size_t budget = 1024 + (3 * std::exchange(appended_, 0));
  if (read_ == 0 && gaps_ * 4 <= size_) return;

  for (const std::size_t stop = std::min(size_, read_ + budget); read_ < stop; ++read_) {
    if (!slots_[read_].task) continue;
    const Slot slot = std::exchange(slots_[read_], {});
    if (bitmap::clear(ready(), read_)) bitmap::set(ready(), write_);
    slot.task->place = static_cast<std::uint32_t>(write_);
    slots_[write_++] = slot;
  }
  if (read_ == size_) {
    gaps_ -= size_ - write_;
    size_ = write_;
    read_ = write_ = 0;
  }
}

}  // namespace takt::detail
