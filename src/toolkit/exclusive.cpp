#include "takt/exclusive.hpp"

#include "takt/smooth.hpp"

namespace takt {

// A claim joins the list when it is made, not when it starts, so that it learns if the `Exclusive` goes
// first.
Exclusive::Claim::Claim(Exclusive& exclusive, int priority)
    : Member(nullptr), exclusive_(&exclusive), priority_(priority) {
  if (node().runtime != exclusive.node().runtime)
    detail::fail("This Exclusive is of another world, and worlds share nothing.");
  exclusive.claims_.push(*this);
}

Exclusive::Claim::Claim(Claim&& other) noexcept
    : Member(&other.scope()), exclusive_(other.exclusive_), priority_(other.priority_) {
  if (!other.orphaned()) Link<Claim>::link_after(other);
  other.Link<Claim>::unlink();
}

bool Exclusive::Claim::try_start() {
  if (orphaned()) return true;  // and `must_stop` ends it before its first turn
  if (stage_ == Stage::made) {
    stage_ = Stage::waiting;
    move_to(&detail::current_node("Exclusive::claim()"));
    exclusive_->claims_.push(*this);
  }
  if (exclusive_->priority() || exclusive_->used_in_ == detail::world_frame()) return false;
  if (exclusive_->first_in_line() != this) return false;
  stage_ = Stage::in_control;
  return true;
}

bool Exclusive::Claim::must_stop() {
  if (orphaned()) return true;
  const Claim* rival = exclusive_->first_in_line();
  if (rival && rival->priority_ > priority_) return true;
  exclusive_->used_in_ = detail::world_frame();
  return false;
}

std::optional<int> Exclusive::priority() const noexcept {
  for (const Claim& claim : claims_)
    if (claim.stage_ == Claim::Stage::in_control) return claim.priority_;
  return std::nullopt;
}

const Exclusive::Claim* Exclusive::first_in_line() const noexcept {
  const Claim* first = nullptr;
  for (const Claim& claim : claims_) {  // newest first
    if (claim.stage_ != Claim::Stage::waiting || !claim.visible()) continue;
    if (!first || claim.priority_ >= first->priority_) first = &claim;
  }
  return first;
}

}  // namespace takt
