#include "takt/pulse.hpp"

#include <utility>

#include "tasks/runtime.hpp"

namespace takt {

bool detail::reader_is_in_scene() noexcept {
  if (!current_context) return false;
  for (const ScopeNode* scope = &scope_of(*current_context); scope; scope = scope->parent)
    if (scope->details && scope->details->value.is_scene) return true;
  return false;
}

bool Pulse::end_phase(unsigned phase) noexcept { return latch(phase, std::exchange(emitted_, false)); }

bool Pulse::latch(unsigned phase, bool emitted) noexcept {
  const unsigned bit = 1U << phase;
  live_ = static_cast<std::uint8_t>(emitted ? live_ | bit : live_ & ~bit);
  if (emitted) detail::Listener::wake_all(listeners_);
  return live_ != 0;
}

void Pulse::reappear() noexcept {
  if (live_ != 0) detail::Listener::wake_all(listeners_);
}

detail::PulseWait::PulseWait(const Pulse& pulse) noexcept : pulse_(&pulse), listener_(pulse.listeners_) {}

detail::Poll detail::PulseWait::poll(Line& line) {
  if (!listener_.linked()) return Poll::sleep;
  pulse_->check_waiter();
  return listener_.done_if(*pulse_ && see_next(pulse_->seen_, 1) == 0, line);
}

detail::Awaited detail::PulseWait::describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept {
  if (listener_.linked() && pulse_->signal_) return {pulse_->edge_, pulse_->signal_, pulse_};
  return listener_.describe(Awaited::Kind::pulse, pulse_);
}

}  // namespace takt
