#include "explorer/path.hpp"

#include <utility>

namespace takt::detail::explorer {

Spot Spot::back_at(std::size_t earlier) const {
  const Spot* spot = this;
  while (spot->stretch && spot->stretch->from().depth >= earlier) spot = &spot->stretch->from();
  return {spot->stretch, earlier};
}

Move Spot::last_move() const { return depth == 0 ? Move{} : back_at(depth).stretch->after(depth - 1).move; }

Path Spot::path() const {
  Path ticks(depth);
  for (const Spot* spot = this; spot->stretch; spot = &spot->stretch->from())
    for (std::size_t at = spot->stretch->from().depth; at < spot->depth; ++at)
      ticks[at] = spot->stretch->after(at);
  return ticks;
}

Stretch::Stretch(Spot from, std::atomic<std::size_t>& bytes) : from_(std::move(from)), bytes_(bytes) {
  constexpr std::size_t bookkeeping = 64;  // of the heap and the shared pointer
  count(sizeof(Stretch) + bookkeeping);
}

// A long chain would overflow the stack if each stretch destroyed the one before it. So only the outermost
// destructor lets go of them, one after another.
Stretch::~Stretch() {
  bytes_.fetch_sub(own_bytes_, std::memory_order_relaxed);
  static constinit thread_local std::shared_ptr<const Stretch>* handed_over = nullptr;
  if (handed_over) {
    *handed_over = std::move(from_.stretch);
    return;
  }
  std::shared_ptr<const Stretch> next = std::move(from_.stretch);
  handed_over = &next;
  while (next) std::exchange(next, nullptr).reset();
  handed_over = nullptr;
}

void Stretch::add(const Tick& tick) {
  if (!runs_.empty() && runs_.back().tick == tick) {
    ++runs_.back().end;
    return;
  }
  const std::size_t before = runs_.capacity();
  runs_.push_back({tick, end() + 1});
  count((runs_.capacity() - before) * sizeof(Run));
  for (const Delivery& delivery : tick.deliveries()) count(sizeof(Delivery) + delivery.bytes.size());
}

const Tick& Stretch::after(std::size_t depth) const noexcept {
  return std::ranges::upper_bound(runs_, depth, {}, &Run::end)->tick;
}

void Stretch::count(std::size_t more) noexcept {
  own_bytes_ += more;
  if (more != 0) bytes_.fetch_add(more, std::memory_order_relaxed);
}

}  // namespace takt::detail::explorer
