#include "takt/bindings.hpp"

#include <algorithm>
#include <initializer_list>

#include "takt/detail/base/text.hpp"

namespace takt {

Bindings::Bindings() {
  const auto bind_all = [&](Action action, std::initializer_list<DeviceButton> controls) {
    for (const DeviceButton control : controls) bind(action, control);
  };
  bind_all(Action::up, {Key::up, Key::w, PadButton::up, PadButton::stick_up});
  bind_all(Action::down, {Key::down, Key::s, PadButton::down, PadButton::stick_down});
  bind_all(Action::left, {Key::left, Key::a, PadButton::left, PadButton::stick_left});
  bind_all(Action::right, {Key::right, Key::d, PadButton::right, PadButton::stick_right});
  bind_all(Action::confirm, {Key::enter, Key::space, PadButton::a});
  bind_all(Action::pause, {Key::escape, Key::p, PadButton::start});
}

Bindings& Bindings::bind(Action action, DeviceButton control, std::size_t seat) {
  return bind(action, Modifier::none, control, seat);
}

Bindings& Bindings::bind(Action action, Modifier modifier, DeviceButton control, std::size_t seat) {
  if (seat >= Input::seat_count) detail::fail("A binding's seat must be from 0 to 3.");
  if (modifier != Modifier::none && std::holds_alternative<PadButton>(control))
    detail::fail("A modifier goes with a key or a mouse button, not with a pad.");
  declare(action);
  bindings_.push_back({action, control, seat, modifier});
  return *this;
}

Bindings& Bindings::reserve(DeviceButton control) {
  reserved_.push_back(control);
  return *this;
}

bool Bindings::reserves(DeviceButton control) const {
  return std::ranges::find(reserved_, control) != reserved_.end();
}

Bindings& Bindings::unbind(Action action) {
  declare(action);
  std::erase_if(bindings_, [&](const Binding& binding) { return binding.action == action; });
  return *this;
}

Bindings& Bindings::set_dead_zone(float fraction) {
  const bool valid = fraction >= 0 && fraction < 1;
  if (!valid) detail::fail("The dead zone must be from 0 to below 1.");
  dead_zone_ = fraction;
  return *this;
}

Action Bindings::action(std::string_view name) const {
  const Action* found = find(name);
  if (!found) detail::fail(complain_of(name));
  return *found;
}

const Action* Bindings::find(std::string_view name) const noexcept {
  const auto found =
      std::ranges::find_if(actions_, [&](Action each) { return detail::same_name(each.name(), name); });
  return found == actions_.end() ? nullptr : &*found;
}

std::string Bindings::complain_of(std::string_view name) const {
  return "There is no action " + detail::in_quotes(name) + ". The actions are " +
         detail::list_names(actions_, [](Action each) { return each.name(); }) +
         ". A game's own action is known once it is bound.";
}

void Bindings::declare(Action action) {
  for (const Action known : actions_) {
    const bool same_name = detail::same_name(known.name(), action.name());
    if (same_name && known == action) return;
    if (same_name || known == action) {
      detail::fail("The actions " + detail::in_quotes(known.name()) + " and " +
                   detail::in_quotes(action.name()) + " share a " + (same_name ? "name" : "number") +
                   ". Give each its own.");
    }
  }
  actions_.push_back(action);
}

}  // namespace takt
