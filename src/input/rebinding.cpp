#include <algorithm>
#include <utility>
#include <vector>

#include "input/control_code.hpp"
#include "takt/bindings.hpp"

namespace takt {
namespace {

Device device_of(const Binding& binding) noexcept {
  return std::holds_alternative<PadButton>(binding.control) ? Device::pad : Device::keyboard;
}

// All pads have one layout, whatever seat a binding names.
bool same_job(const Binding& a, const Binding& b) noexcept {
  return a.action == b.action && device_of(a) == device_of(b) &&
         (device_of(a) == Device::pad || a.seat == b.seat);
}

bool same_press(const Binding& a, const Binding& b) {
  return a.control == b.control && a.modifier == b.modifier;
}

bool has_binding(std::span<const Binding> all, const Binding& one) {
  return std::ranges::any_of(
      all, [&](const Binding& each) { return same_job(each, one) && same_press(each, one); });
}

}  // namespace

Rebinding Bindings::rebind(const Binding& wanted, const Bindings& defaults) {
  if (wanted.seat >= Input::seat_count) detail::fail("A binding's seat must be from 0 to 3.");
  Rebinding result{Rebinding::Outcome::refused, static_cast<std::uint8_t>(wanted.modifier),
                   detail::code_of(wanted.control)};
  if (reserves(wanted.control)) return result;

  const bool had_it = has_binding(bindings_, wanted);
  const bool by_design = has_binding(defaults.all(), wanted);
  std::vector<Binding> next{wanted};
  std::vector<Binding> freed;
  std::vector<Binding> robbed;
  for (const Binding& each : bindings_) {
    if (same_job(each, wanted)) {
      freed.push_back(each);
    } else if (same_press(each, wanted) &&
               each == defaults.first(Action::confirm, each.seat, device_of(each))) {
      if (wanted.action.bit() <= Action::pause.bit()) return result;  // a menu could not tell the two apart
      next.push_back(each);
    } else if (same_press(each, wanted) && !had_it && !(by_design && has_binding(defaults.all(), each))) {
      robbed.push_back(each);
      result.conflicts |= each.action.bit();
      result.conflict_seats |= 1U << (device_of(each) == Device::pad ? wanted.seat : each.seat);
    } else {
      next.push_back(each);
    }
  }

  const auto any_next = [&](auto same, const Binding& one) {
    return std::ranges::any_of(next, [&](const Binding& each) { return same(each, one); });
  };
  for (const Binding& victim : robbed) {
    if (any_next(same_job, victim)) continue;
    const auto spare =
        std::ranges::find_if(freed, [&](const Binding& each) { return !any_next(same_press, each); });
    if (spare != freed.end()) {
      next.push_back({victim.action, spare->control, victim.seat, spare->modifier});
    } else if (victim.action.bit() <= Action::pause.bit()) {
      return result;  // the menus need it
    }
  }
  declare(wanted.action);
  bindings_ = std::move(next);
  result.outcome = Rebinding::Outcome::bound;
  return result;
}

std::optional<Binding> Bindings::first(Action action, std::size_t seat, Device device) const {
  const Binding job{action, device == Device::pad ? DeviceButton{PadButton::a} : DeviceButton{Key::a}, seat};
  const auto found =
      std::ranges::find_if(bindings_, [&](const Binding& each) { return same_job(each, job); });
  return found == bindings_.end() ? std::nullopt : std::optional{*found};
}

}  // namespace takt
