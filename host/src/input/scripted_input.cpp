#include "input/scripted_input.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace takt::host {
namespace {

// A stick that drifts is nobody's doing.
bool acts(const SeatInput& before, const SeatInput& now) noexcept {
  constexpr int half_way = 16'000;
  for (std::size_t axis = 0; axis < now.axes.size(); ++axis)
    if (std::abs(now.axes[axis]) > half_way && std::abs(before.axes[axis]) <= half_way) return true;
  return (now.held & ~before.held) != 0 || now.bounced != 0 || now.mouse.clicks != 0 || now.text[0] != '\0' ||
         now.rebinding.outcome != Rebinding::Outcome::none;
}

bool any_acts(const Input& before, const Input& now) noexcept {
  return !std::ranges::equal(before.seats, now.seats, std::not_fn(acts));
}

}  // namespace

Input ScriptedInput::add_to(Input live, std::int64_t frame) {
  const Input added = script_ ? script_->at(frame) : Input{};
  follow(live, added);
  for (std::size_t index = 0; script_ && index < Input::seat_count; ++index) {
    SeatInput& seat = live.seats[index];
    const SeatInput& typed = added.seats[index];
    seat.held |= typed.held;
    seat.bounced |= typed.bounced;
    if (typed.text[0] != '\0') seat.text = typed.text;
    if (typed.axes != SeatInput{}.axes) seat.axes = typed.axes;
    if (typed.mouse != MouseInput{}) seat.mouse = typed.mouse;
  }
  return live;
}

// A window that opens under the pointer sees it move once or twice.
void ScriptedInput::follow(const Input& live, const Input& scripted) noexcept {
  constexpr int moves_of_a_player = 30;
  const MouseInput& mouse = live.seats[0].mouse;
  if (!by_hand_ && (mouse.moved_x != 0 || mouse.moved_y != 0)) ++mouse_moves_;
  if (any_acts(live_, live) || mouse_moves_ >= moves_of_a_player) by_hand_ = true;
  if (scripted != scripted_.repeated()) {
    by_hand_ = false;
    mouse_moves_ = 0;
  }
  live_ = live;
  scripted_ = scripted;
}

}  // namespace takt::host
