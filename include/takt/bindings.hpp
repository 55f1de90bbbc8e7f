#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "takt/input.hpp"

namespace takt {

// clang-format off
/// A key by its place on a US keyboard. The values are USB usage codes, as SDL's scancodes are, so any of
/// those can be cast to it.
enum class Key : std::uint16_t {
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
  enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
  semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
  f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  insert = 73, home, page_up, del, end, page_down,
  right = 79, left, down, up,
  keypad_enter = 88,
  left_ctrl = 224, left_shift, left_alt, right_ctrl = 228, right_shift, right_alt,
};

/// A gamepad's buttons as on an Xbox pad. The sticks and the triggers count as buttons past half way.
enum class PadButton : std::uint8_t {
  a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
  up, down, left, right,
  stick_up, stick_down, stick_left, stick_right, left_trigger, right_trigger,
  right_stick_up, right_stick_down, right_stick_left, right_stick_right,
  share, paddle_1, paddle_2, paddle_3, paddle_4, touchpad,
};
// clang-format on

/// `back` and `forward` are the side buttons. A notch of the wheel is a quick tap.
enum class MouseButton : std::uint8_t {
  left,
  middle,
  right,
  back,
  forward,
  wheel_up,
  wheel_down,
  wheel_left,
  wheel_right
};

/// The left or the right one.
enum class Modifier : std::uint8_t { none, ctrl, shift, alt };

/// The mouse goes with the keyboard.
enum class Device : std::uint8_t { keyboard, pad };

using DeviceButton = std::variant<Key, PadButton, MouseButton>;

struct Binding {
  Action action;
  DeviceButton control;
  std::size_t seat = 0;  ///< for a key or the mouse; a pad plays in its own seat
  Modifier modifier = Modifier::none;

  bool operator==(const Binding&) const = default;
};

/// Gives what is printed on a key in the player's layout, or nothing to use its US name.
using KeyNamer = std::function<std::string(Key)>;

/// For people to read, in English: "W", "Page Up", "Pad A", "Mouse Left", "Ctrl+S".
[[nodiscard]] std::string name_of(DeviceButton control);
[[nodiscard]] std::string name_of(const Binding& binding, const KeyNamer& layout = {});

/// A game's actions, and the controls that work them.
class Bindings {
 public:
  /// The standard actions: directions on the arrows, WASD, the pad's cross and its stick; confirm on Enter,
  /// Space and A; pause on Escape, P and Start.
  Bindings();

  /// An action may have several controls, and a control several actions. Two different actions with one
  /// number or one name are an `Error`.
  Bindings& bind(Action action, DeviceButton control, std::size_t seat = 0);

  /// For a press of a key or mouse button while `modifier` is down. That press then works none of the
  /// control's plain bindings. A pad's button is an `Error`.
  Bindings& bind(Action action, Modifier modifier, DeviceButton control, std::size_t seat = 0);

  /// A player's change: `wanted` replaces its action's controls on that device, and other actions lose it,
  /// unless they share it in `defaults`. One that so loses its last gets a control that has come free. If
  /// there is none and it is a standard action, the change is refused.
  Rebinding rebind(const Binding& wanted, const Bindings& defaults);

  /// Has `rebind` refuse a control, such as a key that the loop uses itself.
  Bindings& reserve(DeviceButton control);

  /// Takes all controls from an action. Scripts can still name it.
  Bindings& unbind(Action action);

  /// How far a stick or trigger moves before it counts: from 0 to below 1, and 0.2 by default.
  Bindings& set_dead_zone(float fraction);
  [[nodiscard]] float dead_zone() const noexcept { return dead_zone_; }

  [[nodiscard]] std::span<const Binding> all() const noexcept { return bindings_; }

  /// The binding to show in a prompt, if there is one.
  [[nodiscard]] std::optional<Binding> first(Action action, std::size_t seat, Device device) const;

  /// The action of this name, in any letter case. An unknown name is an `Error` that lists the known ones.
  [[nodiscard]] Action action(std::string_view name) const;

 private:
  friend class Script;
  [[nodiscard]] const Action* find(std::string_view name) const noexcept;
  [[nodiscard]] std::string complain_of(std::string_view name) const;
  [[nodiscard]] bool reserves(DeviceButton control) const;
  void declare(Action action);

  std::vector<Action> actions_;
  std::vector<Binding> bindings_;
  std::vector<DeviceButton> reserved_;
  float dead_zone_ = 0.2F;
};

}  // namespace takt
