#include <algorithm>

#include "input/typing.hpp"
#include "takt/input_mapper.hpp"

// The part of the mapper that answers logic: typing, rebinding and settings.

namespace takt {

void InputMapper::serve(std::span<const SeatRequest> requests) {
  std::optional<std::size_t> typist;
  std::array<const SeatRequest*, Input::seat_count> rebinds{};
  for (const SeatRequest& request : requests) {
    if (request.seat >= Input::seat_count) detail::fail("A request's seat must be from 0 to 3.");
    switch (request.kind) {
      case SeatRequest::Kind::set: settings_.set_number(request.setting, request.value); break;
      case SeatRequest::Kind::edit_text:
        typist = std::min(request.seat, typist.value_or(request.seat));
        break;
      case SeatRequest::Kind::leave: release_devices(request.seat); break;
      case SeatRequest::Kind::join:
      case SeatRequest::Kind::rebind: rebinds[request.seat] = &request; break;
      case SeatRequest::Kind::reset_bindings: set_bindings(defaults_); break;
      case SeatRequest::Kind::rumble: break;
    }
  }

  if (typist != std::exchange(typist_, typist)) {
    typed_.clear();
    for (auto& [control, press] : down_) press.types = false;
    if (typist) mute(down_, true);
  }
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    Capture& capture = captures_[seat];
    const SeatRequest* request = rebinds[seat];
    if (!request) {
      capture = {};
    } else if (capture.serial == request->serial) {
      continue;  // an answer that is on its way is not asked for again
    } else if (request->kind == SeatRequest::Kind::join) {
      capture = {.serial = request->serial, .joins = true};
      release_devices(seat);
    } else {
      // The game's own copy of the action, as the request's name may lie in a library that is reloaded.
      capture = {.serial = request->serial, .action = defaults_.action(request->action.name())};
      shortcut_used();
    }
  }
}

void InputMapper::text(std::string_view typed) {
  if (!typist_ || stale_repeat_) return;
  while (!typed.empty()) {
    const std::size_t size = detail::printable_size(typed);
    typed_ += typed.substr(0, size);
    typed.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

void InputMapper::type_key(Key key, bool repeat) {
  if (key == Key::backspace) typed_ += '\b';
  if (!repeat && (key == Key::enter || key == Key::keypad_enter)) typed_ += '\n';
  if (!repeat && key == Key::escape) typed_ += '\x1b';
  const auto holds = [&](Modifier modifier) {
    return ((held_modifiers() >> static_cast<unsigned>(modifier)) & 1U) != 0;
  };
  const auto edits = [&](Key wanted, TextKey plain, TextKey with_shift) {
    if (key == wanted) typed_ += static_cast<char>(holds(Modifier::shift) ? with_shift : plain);
  };
  edits(Key::left, TextKey::left, TextKey::select_left);
  edits(Key::right, TextKey::right, TextKey::select_right);
  edits(Key::home, TextKey::home, TextKey::select_home);
  edits(Key::end, TextKey::end, TextKey::select_end);
  edits(Key::del, TextKey::erase, TextKey::erase);
}

void InputMapper::select_all() {
  if (typist_) typed_ += static_cast<char>(TextKey::select_all);
}

bool InputMapper::rebinding() const noexcept { return capturing_seat(std::nullopt).has_value(); }

std::optional<std::size_t> InputMapper::capturing_seat(std::optional<std::size_t> pad) const noexcept {
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat)
    if (captures_[seat].action && pad.value_or(seat) == seat) return seat;
  return std::nullopt;
}

void InputMapper::capture(std::size_t seat, DeviceButton control, Modifier modifier) {
  Capture& capture = captures_[seat];
  const std::optional<Action> action = std::exchange(capture.action, std::nullopt);
  if (!action) return;
  const bool backs_out = control == DeviceButton{Key::escape} || control == DeviceButton{PadButton::start};
  if (backs_out && *action != Action::pause) {
    capture.result.outcome = Rebinding::Outcome::cancelled;
    return;
  }
  const bool moved = seat == keyboard_seat_;  // so the keys that are bound for the first seat are this one's
  capture.result = bindings_.rebind({*action, control, moved ? 0 : seat, modifier}, defaults_);
  if (moved && capture.result.conflict_seats % 2 == 1) capture.result.conflict_seats ^= 1U ^ (1U << seat);
  if (capture.result.outcome == Rebinding::Outcome::bound) mute_all();
}

void InputMapper::set_bindings(Bindings bindings) {
  bindings_ = std::move(bindings);
  mute_all();
}

// What is down might now work another action, which would be a press that nobody made.
void InputMapper::mute_all() {
  mute(down_, false);
  for (Pad& pad : pads_) mute(pad.down, false);
}

void InputMapper::mute(Presses& presses, bool only_keys) {
  for (auto& [control, press] : presses)
    if (!only_keys || std::holds_alternative<Key>(control)) press.muted = true;
  note_edges();
}

void InputMapper::add_answers(Input& input) {
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    settings_.write_to(input.seats[seat]);
    input.seats[seat].rebinding = std::exchange(captures_[seat].result, {});
  }
  if (!typist_) return;
  std::string_view rest = typed_;
  detail::take_typed(rest, input.seats[*typist_]);
  typed_.erase(0, typed_.size() - rest.size());
}

std::string InputMapper::control_name(Action action, std::size_t seat, std::optional<Device> device,
                                      const KeyNamer& layout) const {
  const Device last = seat < Input::seat_count && pad_in(seat).latest ? Device::pad : Device::keyboard;
  const auto first_on = [&](Device on) -> std::optional<Binding> {
    if (on == Device::keyboard && seat == 0 && keyboard_seat_ != 0) return std::nullopt;
    return bindings_.first(action, seat == keyboard_seat_ ? 0 : seat, on);
  };
  std::optional<Binding> binding = first_on(device.value_or(last));
  if (!binding && !device) binding = first_on(last == Device::pad ? Device::keyboard : Device::pad);
  return binding ? name_of(*binding, layout) : std::string{};
}

}  // namespace takt
