#include "takt/input_mapper.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace takt {
namespace {

// Past the dead zone, a stick that is tilted less than this may just be worn.
constexpr float most_drift = 0.25F;

unsigned bit_of(Modifier modifier) { return 1U << static_cast<unsigned>(modifier); }

Modifier modifier_of(DeviceButton control) {
  const auto is = [&](Key left, Key right) {
    return control == DeviceButton{left} || control == DeviceButton{right};
  };
  if (is(Key::left_ctrl, Key::right_ctrl)) return Modifier::ctrl;
  if (is(Key::left_shift, Key::right_shift)) return Modifier::shift;
  return is(Key::left_alt, Key::right_alt) ? Modifier::alt : Modifier::none;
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
  const auto known = down_.find(key);
  const bool repeat = down && known != down_.end();
  const bool stale = repeat && !known->second.types;
  if (down || stale_repeat_ == key) stale_repeat_ = stale ? std::optional{key} : std::nullopt;
  if (down && !stale && typing() && !rebinding()) type_key(key, repeat);
  if (down && !typing()) touched_ = false;  // a phone's keyboard sends keys too
  desk_button(key, down);
}

void InputMapper::mouse_button(MouseButton button, bool down) { desk_button(button, down); }

void InputMapper::desk_button(DeviceButton control, bool down) {
  const auto known = down_.find(control);
  if (down == (known != down_.end())) return;
  const std::size_t seat = capturing_seat(std::nullopt).value_or(Input::seat_count);
  // The first seat's keys may now be another player's.
  const bool capturing = seat < Input::seat_count && (seat != 0 || keyboard_seat_ == 0);
  if (down) {
    const bool types = typing() && std::holds_alternative<Key>(control);
    const bool joins = !types && !capturing && join_with(std::nullopt, control);
    const Press press{.modifiers = held_modifiers(),
                      .muted = types || capturing || joins,
                      .types = types,
                      .may_bind = capturing && modifier_of(control) != Modifier::none,
                      .by_default = is_menu_key(control)};
    down_.emplace(control, press);
    if (!press.muted && control == DeviceButton{MouseButton::left}) ++clicks_;
    if (!press.muted && control == DeviceButton{MouseButton::right}) ++right_clicks_;
    const auto modifier = static_cast<Modifier>(press.modifiers ? std::countr_zero(press.modifiers) : 0);
    if (capturing && !press.may_bind) capture(seat, control, modifier);
    for (const Binding& binding : bindings_.all())
      if (binding.control == control) pads_[pad_of_seat_[seat_of_keys(binding.seat)]].latest = false;
  } else {
    if (capturing && known->second.may_bind) capture(seat, control, Modifier::none);
    down_.erase(known);
  }
  note_edges();
}

bool InputMapper::is_menu_key(DeviceButton control) const {
  constexpr auto keys = std::to_array<DeviceButton>({Key::up, Key::down, Key::left, Key::right, Key::enter,
                                                     Key::escape, PadButton::up, PadButton::down,
                                                     PadButton::left, PadButton::right, PadButton::start});
  return in_menu_ && std::ranges::count(keys, control) > 0 &&
         std::ranges::count(defaults_.all(), control, &Binding::control) > 0;
}

void InputMapper::shortcut_used() noexcept {
  for (auto& [control, press] : down_) press.may_bind = false;
}

void InputMapper::touch(std::uint32_t held, Vec2 stick) {
  touched_ = true;
  touch_held_ = held;
  touch_stick_ = stick;
  for (Capture& capture : captures_)
    if (std::exchange(capture.action, std::nullopt)) capture.result.outcome = Rebinding::Outcome::cancelled;
  note_edges();
}

unsigned InputMapper::held_modifiers() const {
  unsigned bits = 0;
  for (const auto& [control, press] : down_) bits |= bit_of(modifier_of(control));
  return bits & ~bit_of(Modifier::none);
}

void InputMapper::mouse_moved(Vec2 position, Vec2 motion) noexcept {
  position_ = position;
  motion_ += motion;
}

void InputMapper::mouse_wheel(Vec2 notches) {
  wheel_ += notches;
  untapped_wheel_ += notches;
  const auto tap = [&](float& amount, MouseButton less, MouseButton more) {
    if (const int whole = take_whole(amount); whole != 0)
      for (const bool down : {true, false}) desk_button(whole < 0 ? less : more, down);
  };
  tap(untapped_wheel_.y, MouseButton::wheel_down, MouseButton::wheel_up);
  tap(untapped_wheel_.x, MouseButton::wheel_left, MouseButton::wheel_right);
}

void InputMapper::focus_lost() {
  down_.clear();
  stale_repeat_.reset();
  touch_held_ = 0;
  touch_stick_ = {};
  note_edges();
}

std::optional<std::size_t> InputMapper::pad_connected(std::string_view identity) {
  // A pad that comes back on a cable may have another identity, so the first free number is the best guess.
  const auto rank = [&](const Pad& pad) {
    if (pad.connected) return 2;
    return pad.identity == identity ? 0 : 1;
  };
  Pad& pad = *std::ranges::min_element(pads_, {}, rank);
  if (pad.connected) return std::nullopt;
  pad.identity = identity;
  pad.connected = true;
  return static_cast<std::size_t>(&pad - pads_.data());
}

void InputMapper::pad_disconnected(std::size_t number) {
  Pad& pad = connected_pad(number);
  pad.connected = pad.used = pad.latest = false;
  pad.down.clear();
  pad.axes = {};
  note_edges();
}

void InputMapper::pad_button(std::size_t number, PadButton button, bool down) {
  set_pad_button(number, button, down);
  note_edges();
}

void InputMapper::set_pad_button(std::size_t number, PadButton button, bool down) {
  Pad& pad = connected_pad(number);
  if (!down) pad.down.erase(button);
  if (!down || pad.down.contains(button)) return;
  pad.used = pad.latest = true;
  touched_ = false;
  const std::size_t seat = pad_seat(number);
  const bool muted = capturing_seat(seat) || join_with(number, button);
  pad.down[button] = {.muted = muted, .by_default = is_menu_key(button)};
  capture(seat, button, Modifier::none);
}

void InputMapper::pad_axis(std::size_t number, Axis axis, float value) {
  Pad& pad = connected_pad(number);
  if (axis >= Axis::left_trigger) value = std::max(value, 0.0F);  // some report -1 at rest
  pad.axes[static_cast<std::size_t>(axis)] = value;
  // It lets go a little short of where it presses, so that a trembling stick does not chatter.
  const auto push = [&](PadButton button, float amount) {
    set_pad_button(number, button, amount > (pad.down.contains(button) ? 0.4F : 0.5F));
  };
  if (axis == Axis::left_x || axis == Axis::left_y) {
    push(axis == Axis::left_x ? PadButton::stick_left : PadButton::stick_up, -value);
    push(axis == Axis::left_x ? PadButton::stick_right : PadButton::stick_down, value);
  }
  if (axis == Axis::right_x || axis == Axis::right_y) {
    push(axis == Axis::right_x ? PadButton::right_stick_left : PadButton::right_stick_up, -value);
    push(axis == Axis::right_x ? PadButton::right_stick_right : PadButton::right_stick_down, value);
  }
  if (axis == Axis::left_trigger) push(PadButton::left_trigger, value);
  if (axis == Axis::right_trigger) push(PadButton::right_trigger, value);
  note_edges();
}

Input InputMapper::take() {
  Input input;
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    const Edges edges = std::exchange(edges_[seat], {.held = edges_[seat].held});
    const auto& raw = pad_in(seat).axes;
    const auto scaled = [&](float x, float y) {
      return past_dead_zone({x, y}, bindings_.dead_zone()) * 32767;
    };
    Vec2 left = scaled(raw[0], raw[1]);
    if (stick_is_drifting(seat, left / 32767)) left = {};
    if (seat == keyboard_seat_ && touch_stick_ != Vec2{}) left = scaled(touch_stick_.x, touch_stick_.y);
    const Vec2 right = scaled(raw[2], raw[3]);
    input.seats[seat] = {.held = edges.held,
                         .bounced = edges.pressed & edges.released,
                         .axes = {to_int16(left.x), to_int16(left.y), to_int16(right.x), to_int16(right.y),
                                  to_int16(scaled(raw[4], 0).x), to_int16(scaled(raw[5], 0).x)}};
  }
  input.seats[0].mouse = {to_int16(std::floor(position_.x)),
                          to_int16(std::floor(position_.y)),
                          take_whole(motion_.x),
                          take_whole(motion_.y),
                          take_whole(wheel_.y),
                          take_whole(wheel_.x),
                          std::exchange(clicks_, {}),
                          std::exchange(right_clicks_, {})};
  input.seats[keyboard_seat_].mouse = input.seats[0].mouse;
  if (keyboard_seat_ != 0) input.seats[0].mouse = {};
  add_answers(input);
  return input;
}

// `movement()` prefers a stick to the keys. One that nobody seems to hold must not win over a key that
// somebody does, and a pad that lies idle must not hold back all seats together.
bool InputMapper::stick_is_drifting(std::size_t seat, Vec2 stick) const {
  const Pad& pad = pad_in(seat);
  for (const PadButton way :
       {PadButton::stick_up, PadButton::stick_down, PadButton::stick_left, PadButton::stick_right})
    if (pad.down.contains(way)) return false;
  std::uint32_t held = edges_[seat].held;
  if (!pad.used)
    for (const Edges& any : edges_) held |= any.held;
  constexpr std::uint32_t directions =
      Action::up.bit() | Action::down.bit() | Action::left.bit() | Action::right.bit();
  return (held & directions) != 0 && length(stick) < most_drift;
}

InputMapper::Pad& InputMapper::connected_pad(std::size_t number) {
  if (number >= pads_.size() || !pads_[number].connected)
    detail::fail("There is no pad with this number. Use the one that pad_connected() gave.");
  return pads_[number];
}

bool InputMapper::works(const Bindings& among, const Binding& binding, std::size_t seat) const {
  const bool on_pad = std::holds_alternative<PadButton>(binding.control);
  const Presses& presses = on_pad ? pad_in(seat).down : down_;
  const auto press = presses.find(binding.control);
  if (press == presses.end() || press->second.muted || (!on_pad && seat_of_keys(binding.seat) != seat))
    return false;
  if (press->second.by_default != (&among == &defaults_)) return false;
  const auto fits = [&](const Binding& each) {
    return each.control == binding.control && (press->second.modifiers & bit_of(each.modifier)) != 0;
  };
  return binding.modifier == Modifier::none ? std::ranges::none_of(among.all(), fits) : fits(binding);
}

void InputMapper::note_edges() {
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
    std::uint32_t held = seat == keyboard_seat_ ? touch_held_ : 0;
    for (const Bindings* among : {&bindings_, &defaults_})
      for (const Binding& binding : among->all())
        if (works(*among, binding, seat)) held |= binding.action.bit();
    Edges& edges = edges_[seat];
    edges.pressed |= held & ~edges.held;
    edges.released |= ~held & edges.held;
    edges.held = held;
  }
}

}  // namespace takt
