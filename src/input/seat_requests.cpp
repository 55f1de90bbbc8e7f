#include <algorithm>
#include <cmath>

#include "input/control_code.hpp"
#include "input/text_editor.hpp"
#include "takt/controls.hpp"
#include "takt/defer.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt {

Controls& Seat::owner() const {
  if (!owner_) detail::fail("This is all seats together. Name one, as in input().seat(0).");
  return *owner_;
}

void Seat::ask(SeatRequest request) {
  request.seat = index_;
  owner().requests_.emit(request);
}

double Seat::number_of(const AnySetting& setting) const {
  static_cast<void>(owner());
  return setting.read(latest_.settings);
}

void Seat::set_number(const AnySetting& setting, double value) {
  static_cast<void>(setting.offset_of(value));  // fails here, where the task can be named
  ask({.kind = SeatRequest::Kind::set, .setting = setting, .value = value});
}

void Seat::rumble(float strength, Seconds length) {
  const bool valid = strength >= 0 && strength <= 1 && length.count() >= 0 && std::isfinite(length.count());
  if (!valid) detail::fail("A rumble's strength is from 0 to 1, and its length is finite and not negative.");
  ask({.kind = SeatRequest::Kind::rumble, .value = strength, .seconds = length.count()});
}

void Seat::reset_bindings() { ask({.kind = SeatRequest::Kind::reset_bindings}); }

// Awaiting a press uses it up, so the caller's next wait for that action takes a fresh one.
Task<> Seat::use_press(Action action) {
  for (Seat* seat : {this, static_cast<Seat*>(&owner())}) {
    static_cast<void>((*seat)[action].consume_press(1));
    if ((*seat)[action].pressed()) co_await (*seat)[action].pressed();
  }
}

template <class String>
Task<bool> Seat::edit(String& text, std::size_t max_length) {
  detail::TextEditor<String> editor{text, max_length};
  const auto hide = defer([this] { cursor_.reset(); });
  for (;;) {
    cursor_ = editor.cursor();
    ask({.kind = SeatRequest::Kind::edit_text});
    co_await next_frame();
    const auto accepted = editor.apply({latest_.text.data(), latest_.text.size()});
    if (accepted) co_return *accepted;
    for (const Action* action : {&Action::confirm, &Action::pause}) {
      if (!(*this)[*action].pressed()) continue;
      co_await use_press(*action);
      co_return *action == Action::confirm;
    }
  }
}

Task<bool> Seat::edit_text(std::string& text, std::size_t max_length) { return edit(text, max_length); }
Task<bool> Seat::edit_text(string& text, std::size_t max_length) { return edit(text, max_length); }

Task<Rebinding> Seat::rebind(Action action) {
  for (const std::uint32_t serial = ++rebinds_;;) {
    ask({.kind = SeatRequest::Kind::rebind, .action = action, .serial = serial});
    co_await next_frame();
    if (latest_.rebinding.outcome != Rebinding::Outcome::none) co_return latest_.rebinding;
    if ((*this)[Action::pause].pressed()) {
      co_await use_press(Action::pause);
      co_return Rebinding{.outcome = Rebinding::Outcome::cancelled};
    }
  }
}

Task<Device> Seat::join() {
  for (const std::uint32_t serial = ++rebinds_;;) {
    ask({.kind = SeatRequest::Kind::join, .serial = serial});
    co_await next_frame();
    if (latest_.rebinding.outcome == Rebinding::Outcome::bound)
      co_return detail::is_pad_code(latest_.rebinding.control) ? Device::pad : Device::keyboard;
  }
}

void Seat::leave() { ask({.kind = SeatRequest::Kind::leave}); }

std::string Seat::control_name(Action action, std::optional<Device> device) const {
  if (detail::current_context)
    detail::fail("The names of controls differ from one machine to the next. Ask for them only in draw().");
  const ControlNamer* namer = owner().namer_;
  if (!namer) detail::fail("These Controls have no ControlNamer. Give them one, or use a Simulation's.");
  return (*namer)(action, index_, device);
}

}  // namespace takt
