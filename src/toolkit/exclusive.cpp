#include "takt/exclusive.hpp"

#include "takt/smooth.hpp"

namespace takt {

// A claim listens from when it is made, not from when it starts, so that it learns if the `Exclusive` goes
// first.
Exclusive::Claim::Claim(Exclusive& exclusive, int priority)
    : Member(nullptr), exclusive_(&exclusive), priority_(priority), listener_(exclusive.claims_) {
  if (node().runtime != exclusive.node().runtime)
    detail::fail("This Exclusive is of another world, and worlds share nothing.");
}

// NOLINTNEXTLINE(bugprone-exception-escape): a claim is moved as it is made, while its scope lives
Exclusive::Claim::Claim(Claim&& other) noexcept
    : Member(&other.scope()),
      exclusive_(other.exclusive_),
      priority_(other.priority_),
      listener_(other.listener_) {}

Exclusive::Claim::~Claim() {
  if (orphaned()) return;
  if (exclusive_->holder_ == this) exclusive_->holder_ = nullptr;
  leave_line();
}

// Only the first in line looks in each frame. The others sleep until they come to be first.
detail::Poll Exclusive::Claim::poll(detail::Line& line) {
  if (orphaned()) return detail::Poll::done;  // and `must_stop` ends it before its first turn
  listener_.done_if(false, line);
  if (number_ == 0) {
    move_to(&detail::current_node("Exclusive::claim()"));
    number_ = ++exclusive_->last_number_;
    exclusive_->waiting_.push(*this);
  }
  if (exclusive_->waiting_.first() != this) return detail::Poll::sleep;
  if (exclusive_->holder_ || exclusive_->used_in_ == detail::world_frame()) return detail::Poll::again;
  exclusive_->holder_ = this;
  leave_line();
  return detail::Poll::done;
}

bool Exclusive::Claim::must_stop() {
  if (orphaned()) return true;
  const Claim* rival = exclusive_->waiting_.first();
  if (rival && rival->priority_ > priority_) return true;
  exclusive_->used_in_ = detail::world_frame();
  return false;
}

bool Exclusive::Claim::goes_before(const Claim& other) const noexcept {
  return priority_ != other.priority_ ? priority_ > other.priority_ : number_ < other.number_;
}

void Exclusive::Claim::leave_line() noexcept {
  const bool was_first = exclusive_->waiting_.first() == this;
  exclusive_->waiting_.remove(*this);
  if (const Claim* next = was_first ? exclusive_->waiting_.first() : nullptr) next->listener_.wake();
}

void Exclusive::Claim::pause_changed() noexcept {
  if (orphaned() || number_ == 0 || exclusive_->holder_ == this) return;
  if (!visible()) return leave_line();
  exclusive_->waiting_.push(*this);
  listener_.wake();
}

Exclusive::~Exclusive() { detail::Listener::release_all(claims_); }

std::optional<int> Exclusive::priority() const noexcept {
  return holder_ ? std::optional{holder_->priority_} : std::nullopt;
}

}  // namespace takt
