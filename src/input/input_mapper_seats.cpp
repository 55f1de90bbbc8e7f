// The part of the mapper that knows which device plays in which seat.

#include <algorithm>

#include "input/control_code.hpp"
#include "takt/input_mapper.hpp"

namespace takt {

std::size_t InputMapper::pad_seat(std::size_t number) const {
  if (number >= pads_.size())
    detail::fail("A pad's number is from 0 to 3. Use the one that pad_connected() gave.");
  return static_cast<std::size_t>(std::ranges::find(pad_of_seat_, number) - pad_of_seat_.begin());
}

void InputMapper::assign_pad(std::size_t number, std::size_t seat) {
  if (seat >= Input::seat_count) detail::fail("A pad's seat must be from 0 to 3.");
  const std::size_t old_seat = pad_seat(number);
  if (old_seat == seat) return;
  std::swap(pad_of_seat_[old_seat], pad_of_seat_[seat]);
  for (const std::size_t moved : {old_seat, seat}) mute(pads_[pad_of_seat_[moved]].down, false);
}

void InputMapper::assign_keyboard(std::size_t seat) {
  if (seat >= Input::seat_count) detail::fail("The keyboard's seat must be from 0 to 3.");
  if (std::exchange(keyboard_seat_, seat) != seat) mute(down_, false);
}

// True if a seat was waiting for this press.
bool InputMapper::join_with(std::optional<std::size_t> pad, DeviceButton control) {
  bool& joined = pad ? pads_[*pad].joined : keyboard_joined_;
  const auto seat =
      static_cast<std::size_t>(std::ranges::find_if(captures_, &Capture::joins) - captures_.begin());
  if (joined || seat == captures_.size()) return false;
  pad ? assign_pad(*pad, seat) : assign_keyboard(seat);
  joined = true;
  captures_[seat].joins = false;
  captures_[seat].result = {.outcome = Rebinding::Outcome::bound, .control = detail::code_of(control)};
  return true;
}

void InputMapper::release_devices(std::size_t seat) {
  pads_[pad_of_seat_[seat]].joined = false;
  if (keyboard_seat_ == seat) keyboard_joined_ = false;
}

}  // namespace takt
