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

/// A gamepad's buttons, named as on an Xbox pad. A stick or trigger counts as a button that is down when it
/// is pushed more than half way.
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

/// A modifier key. Its left and right keys count the same.
enum class Modifier : std::uint8_t { none, ctrl, shift, alt };

/// The mouse counts as part of `keyboard`.
enum class Device : std::uint8_t { keyboard, pad };

using DeviceButton = std::variant<Key, PadButton, MouseButton>;

struct Binding {
  Action action;
  DeviceButton control;
  std::size_t seat = 0;  ///< for a key or the mouse; a pad plays in its own seat
  Modifier modifier = Modifier::none;

  bool operator==(const Binding&) const = default;
};

/// Returns a key's label in the player's keyboard layout, or an empty string to use its US name.
using KeyNamer = std::function<std::string(Key)>;

/// For people to read, in English: "W", "Page Up", "Pad A", "Mouse Left", "Ctrl+S".
[[nodiscard]] std::string name_of(DeviceButton control);
[[nodiscard]] std::string name_of(const Binding& binding, const KeyNamer& layout = {});

/// A game's actions, and the controls (keys and buttons) that trigger them.
class Bindings {
 public:
  /// The standard actions: directions on the arrows, WASD, the pad's cross and its stick; confirm on Enter,
  /// Space and A; pause on Escape, P and Start.
  Bindings();

  /// An action may have several controls, and a control several actions. Two different actions with one
  /// number or one name are an `Error`.
  Bindings& bind(Action action, DeviceButton control, std::size_t seat = 0);

  /// Binds a key or mouse button that is pressed while `modifier` is down. Such a press triggers none of the
  /// control's bindings that have no modifier. Passing a pad's button is an `Error`.
  Bindings& bind(Action action, Modifier modifier, DeviceButton control, std::size_t seat = 0);

  /// Applies a player's change. `wanted` replaces its action's controls on that device. Other actions lose
  /// that control, unless they share it with this action in `defaults`. An action that loses its last control
  /// gets one that the change has freed. If none was freed and it is a standard action, the change is
  /// refused. `confirm` keeps its first default control, such as Enter. One of the game's own actions may be
  /// bound to that too, but for a standard action the change is refused.
  Rebinding rebind(const Binding& wanted, const Bindings& defaults);

  /// Has `rebind` refuse a control, such as a key that the loop uses itself.
  Bindings& reserve(DeviceButton control);

  /// Removes all of an action's controls. The action stays declared, so scripts can still name it.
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
