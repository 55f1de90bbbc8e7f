#include "takt/controls.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "scopes/rules_outside.hpp"
#include "takt/world.hpp"
#include "tasks/button_names.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

// How many of the world's last `count` frames paused the current scope, by its own tokens or those above it.
std::int64_t paused_among_last(std::int64_t count) noexcept {
  if (!detail::current_context) return 0;
  const detail::ScopeNode& reader = scope_of(*detail::current_context);
  const std::int64_t end = reader.runtime->state->scheduler.frame() + 1;
  std::int64_t paused = 0;
  for (std::int64_t from = end - count; from < end;) {
    detail::PauseLog::Pause next{end, end};  // the earliest that is not over by `from`
    for (const detail::ScopeNode* scope = &reader; scope; scope = scope->parent) {
      if (!scope->details) continue;
      for (const auto& pause : scope->details->value.pause_log.pauses())
        if (pause.end > std::max(from, pause.first) && pause.first < next.first) next = pause;
    }
    paused += std::min(next.end, end) - std::max(next.first, from);
    from = next.end;
  }
  return paused;
}

constexpr auto button_ids = [] {
  static_assert(detail::ButtonId::any_seat == Input::seat_count);
  std::array<std::array<detail::ButtonId, Action::limit>, Input::seat_count + 1> ids{};
  for (std::size_t seat = 0; seat < ids.size(); ++seat)
    for (std::size_t action = 0; action < Action::limit; ++action)
      ids[seat][action] = {static_cast<std::uint8_t>(seat), static_cast<std::uint8_t>(action)};
  return ids;
}();

}  // namespace

bool Button::consume_press(int frames) noexcept {
  if (press_age_ < 0 || frames <= 0) return false;
  const std::int64_t paused = detail::rules_before(Rules::version_2) ? 0 : paused_among_last(press_age_ + 1);
  if (press_age_ - paused >= frames) return false;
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

void Seat::label_buttons(std::size_t seat) noexcept {
  using Kind = detail::Awaited::Kind;
  for (std::size_t action = 0; Button & button : buttons_) {
    button.held_.edge_ = Kind::held;
    button.pressed_.edge_ = Kind::pressed;
    button.released_.edge_ = Kind::released;
    button.held_.signal_ = button.pressed_.signal_ = button.released_.signal_ = &button_ids[seat][action++];
  }
}

std::uint32_t Seat::take(const SeatInput& input, std::uint32_t also_pressed) {
  const std::uint32_t pressed = (input.held & ~latest_.held) | input.bounced | also_pressed;
  const std::uint32_t released = (~input.held & latest_.held) | input.bounced;
  latest_ = input;

  maybe_buffered_ |= pressed;
  for (std::uint32_t left = input.held | released | maybe_buffered_; left != 0; left &= left - 1) {
    const std::uint32_t bit = left & (0 - left);
    Button& button = buttons_[static_cast<std::size_t>(std::countr_zero(left))];
    if ((input.held & bit) != 0) button.held_.emit();
    if (button.press_age_ >= 0) ++button.press_age_;
    if ((pressed & bit) != 0) {
      button.pressed_.emit();
      button.press_age_ = 0;
    }
    if ((released & bit) != 0) {
      button.released_.emit();
      button.released_.for_scenes_only_ = false;
    }
    if (button.press_age_ < 0) maybe_buffered_ &= ~bit;
  }
  return pressed;
}

void Seat::repeat_releases(std::uint32_t held_before) {
  for (std::uint32_t missed = held_before & ~latest_.held; missed != 0; missed &= missed - 1) {
    Pulse& released = buttons_[static_cast<std::size_t>(std::countr_zero(missed))].released_;
    released.emit();
    released.for_scenes_only_ = true;
  }
}

void Seat::drop_presses() noexcept {
  for (Button& button : buttons_) button.press_age_ = -1;
}

void Seat::renew_buttons(std::size_t seat) {
  std::destroy_at(&buttons_);
  std::construct_at(&buttons_);
  label_buttons(seat);
}

Controls::Controls() {
  for (std::uint32_t index = 0; Seat & each : seats_) {
    each.owner_ = this;
    each.label_buttons(index);
    each.index_ = index++;
  }
  label_buttons(detail::ButtonId::any_seat);
}

void Controls::feed(const Input& input) {
  const detail::Runtime* world = detail::host_of(reinterpret_cast<std::uintptr_t>(this));
  const detail::RulesOutside between_frames{world ? world->state->rules : WorldOptions{}.rules};
  SeatInput together{.mouse = input.seats[0].mouse};
  std::uint32_t pressed = 0;
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    const SeatInput& one = input.seats[index];
    const std::uint32_t own = seats_[index].take(one, 0);
    pressed |= own;
    if (own != 0 || one.mouse.clicks != 0 || one.text[0] != '\0') last_used_ = index;
    if (one.mouse.clicks != 0 && !detail::rules_before(Rules::version_3)) together.mouse = one.mouse;
    if (together.mouse == MouseInput{} && !detail::rules_before(Rules::version_3)) together.mouse = one.mouse;
    together.held |= one.held;
    together.bounced |= one.bounced;
    std::ranges::transform(together.axes, one.axes, together.axes.begin(),
                           [](std::int16_t a, std::int16_t b) { return std::abs(b) > std::abs(a) ? b : a; });
  }
  take(together, detail::rules_before(Rules::version_3) ? 0 : pressed);
}

void Controls::feed_scene(const Input& input, std::array<std::uint32_t, Input::seat_count>& held) {
  std::uint32_t together = 0;
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    together |= held[index];
    seats_[index].repeat_releases(std::exchange(held[index], input.seats[index].held));
  }
  repeat_releases(together);
  feed(input);
}

void Controls::hold_already(const Input& input) noexcept {
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    seats_[index].latest_.held |= input.seats[index].held;
    latest_.held |= input.seats[index].held;
  }
}

Input Controls::latest() const noexcept {
  Input input;
  for (std::size_t index = 0; index < Input::seat_count; ++index) input.seats[index] = seats_[index].latest_;
  return input;
}

void Controls::restart(const Input& held) {
  feed(held);
  last_used_ = 0;
  renew_buttons(detail::ButtonId::any_seat);
  for (Seat& each : seats_) each.renew_buttons(each.index_);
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
