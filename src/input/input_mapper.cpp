#include "takt/input_mapper.hpp"

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

template <class T>
void set_member(std::set<T>& set, T item, bool member) {
  if (member) {
    set.insert(item);
  } else {
    set.erase(item);
  }
}

std::int16_t to_int16(float value) {
  return static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value, -32767.0F, 32767.0F));
}

// The rest stays for a later step, so that slow movement adds up.
std::int16_t take_whole(float& amount) {
  const std::int16_t whole = to_int16(amount);
  amount = std::isfinite(amount) ? amount - static_cast<float>(whole) : 0;
  return whole;
}

// Round, so that diagonals are not pulled to the axes, and stretched, so that speed starts from zero.
Vec2 past_dead_zone(Vec2 raw, float dead_zone) {
  return normalized(raw) * std::clamp((length(raw) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
}

}  // namespace

void InputMapper::key(Key key, bool down) {
  set_member(down_, DeviceButton{key}, down);
  note_edges();
}

void InputMapper::mouse_button(MouseButton button, bool down) {
  set_member(down_, DeviceButton{button}, down);
  note_edges();
}

void InputMapper::mouse_moved(Vec2 position, Vec2 motion) noexcept {
  position_ = position;
  motion_ += motion;
}

void InputMapper::mouse_wheel(Vec2 notches) noexcept { wheel_ += notches; }

void InputMapper::focus_lost() {
  down_.clear();
  note_edges();
}

std::optional<std::size_t> InputMapper::pad_connected(std::string_view identity) {
  // Its own old seat, then one that no pad has had, then any that is free.
  const auto rank = [&](const Pad& pad) {
    if (pad.connected) return 3;
    if (pad.identity == identity) return 0;
    return pad.identity ? 2 : 1;
  };
  Pad& pad = *std::ranges::min_element(pads_, {}, rank);
  if (pad.connected) return std::nullopt;
  pad.identity = identity;
  pad.connected = true;
  return static_cast<std::size_t>(&pad - pads_.data());
}

void InputMapper::pad_disconnected(std::size_t seat) {
  Pad& pad = pad_in(seat);
  pad.connected = false;
  pad.down.clear();
  pad.axes = {};
  note_edges();
}

void InputMapper::pad_button(std::size_t seat, PadButton button, bool down) {
  set_member(pad_in(seat).down, button, down);
  note_edges();
}

void InputMapper::pad_axis(std::size_t seat, Axis axis, float value) {
  Pad& pad = pad_in(seat);
  pad.axes[static_cast<std::size_t>(axis)] = value;
  // It lets go a little short of where it presses, so that a trembling stick does not chatter.
  const auto push = [&](PadButton button, float amount) {
    set_member(pad.down, button, amount > (pad.down.contains(button) ? 0.4F : 0.5F));
  };
  if (axis == Axis::left_x || axis == Axis::left_y) {
    push(axis == Axis::left_x ? PadButton::stick_left : PadButton::stick_up, -value);
    push(axis == Axis::left_x ? PadButton::stick_right : PadButton::stick_down, value);
  }
  if (axis == Axis::left_trigger) push(PadButton::left_trigger, value);
  if (axis == Axis::right_trigger) push(PadButton::right_trigger, value);
  note_edges();
}

Input InputMapper::take() {
  Input input;
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    const Edges edges = std::exchange(edges_[seat], {.held = edges_[seat].held});
    const auto& raw = pads_[seat].axes;
    const auto scaled = [&](float x, float y) {
      return past_dead_zone({x, y}, bindings_.dead_zone()) * 32767;
    };
    const Vec2 left = scaled(raw[0], raw[1]);
    const Vec2 right = scaled(raw[2], raw[3]);
    input.seats[seat] = {.held = edges.held,
                         .bounced = edges.pressed & edges.released,
                         .axes = {to_int16(left.x), to_int16(left.y), to_int16(right.x), to_int16(right.y),
                                  to_int16(scaled(raw[4], 0).x), to_int16(scaled(raw[5], 0).x)}};
  }
  input.mouse = {to_int16(position_.x), to_int16(position_.y), take_whole(motion_.x),
                 take_whole(motion_.y), take_whole(wheel_.y),  take_whole(wheel_.x)};
  return input;
}

InputMapper::Pad& InputMapper::pad_in(std::size_t seat) {
  if (seat >= pads_.size() || !pads_[seat].connected)
    detail::fail("There is no pad in this seat. Use the seat that pad_connected() gave.");
  return pads_[seat];
}

void InputMapper::note_edges() {
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    std::uint32_t held = 0;
    for (const Binding& binding : bindings_.all()) {
      const auto* button = std::get_if<PadButton>(&binding.control);
      if (button ? pads_[seat].down.contains(*button)
                 : binding.seat == seat && down_.contains(binding.control))
        held |= binding.action.bit();
    }
    Edges& edges = edges_[seat];
    edges.pressed |= held & ~edges.held;
    edges.released |= ~held & edges.held;
    edges.held = held;
  }
}

}  // namespace takt
