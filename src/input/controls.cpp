#include "takt/controls.hpp"

#include <algorithm>
#include <cstdlib>

namespace takt {

bool Button::consume_press(int frames) noexcept {
  if (press_age_ < 0 || press_age_ >= frames) return false;
  press_age_ = -1;
  return true;
}

float Seat::axis(Axis axis) const noexcept {
  return std::max(-1.0F, static_cast<float>(latest_.axes[static_cast<std::size_t>(axis)]) / 32767);
}

Vec2 Seat::movement() const noexcept {
  const auto held = [&](Action action) { return (latest_.held & action.bit()) != 0 ? 1.0F : 0.0F; };
  Vec2 sum{axis(Axis::left_x), axis(Axis::left_y)};
  if (sum == Vec2{}) sum = {held(Action::right) - held(Action::left), held(Action::down) - held(Action::up)};
  return length(sum) > 1 ? normalized(sum) : sum;
}

void Seat::take(const SeatInput& input) {
  const std::uint32_t pressed = (input.held & ~latest_.held) | input.bounced;
  const std::uint32_t released = (~input.held & latest_.held) | input.bounced;
  latest_ = input;

  std::uint32_t bit = 1;
  for (Button& button : buttons_) {
    if ((input.held & bit) != 0) button.held_.emit();
    if (button.press_age_ >= 0) ++button.press_age_;
    if ((pressed & bit) != 0) {
      button.pressed_.emit();
      button.press_age_ = 0;
    }
    if ((released & bit) != 0) button.released_.emit();
    bit <<= 1U;
  }
}

void Seat::drop_presses() noexcept {
  for (Button& button : buttons_) button.press_age_ = -1;
}

Controls::Controls() {
  for (std::uint32_t index = 0; Seat & each : seats_) {
    each.owner_ = this;
    each.index_ = index++;
  }
}

void Controls::feed(const Input& input) {
  SeatInput together;
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    const SeatInput& one = input.seats[index];
    seats_[index].take(one);
    seats_[index].mouse_ = input.mouse_of(index);
    together.held |= one.held;
    together.bounced |= one.bounced;
    std::ranges::transform(together.axes, one.axes, together.axes.begin(),
                           [](std::int16_t a, std::int16_t b) { return std::abs(b) > std::abs(a) ? b : a; });
  }
  take(together);
  mouse_ = input.mouse;
}

void Controls::clear_buffer() noexcept {
  drop_presses();
  for (Seat& each : seats_) each.drop_presses();
}

std::size_t Controls::checked(std::size_t index) {
  if (index >= Input::seat_count) detail::fail("There are four seats: seat(0) to seat(3).");
  return index;
}

}  // namespace takt
