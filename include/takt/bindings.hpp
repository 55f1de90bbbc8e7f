#pragma once

#include <cstddef>
#include <cstdint>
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
  semicolon = 51, apostrophe, grave, comma, period, slash,
  f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  right = 79, left, down, up,
  left_ctrl = 224, left_shift, left_alt, right_ctrl = 228, right_shift, right_alt,
};

/// A gamepad's buttons as on an Xbox pad. The left stick and the triggers count as buttons past half way.
enum class PadButton : std::uint8_t {
  a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
  up, down, left, right,
  stick_up, stick_down, stick_left, stick_right, left_trigger, right_trigger,
};
// clang-format on

enum class MouseButton : std::uint8_t { left, middle, right };

using DeviceButton = std::variant<Key, PadButton, MouseButton>;

struct Binding {
  Action action;
  DeviceButton control;
  std::size_t seat = 0;  ///< for a key or the mouse; a pad plays in its own seat
};

/// A game's actions, and the controls that work them.
class Bindings {
 public:
  /// The standard actions: directions on the arrows, WASD, the pad's cross and its stick; confirm on Enter,
  /// Space and A; pause on Escape, P and Start.
  Bindings();

  /// An action may have several controls, and a control several actions. Two different actions with one
  /// number or one name are an `Error`.
  Bindings& bind(Action action, DeviceButton control, std::size_t seat = 0);

  /// Takes all controls from an action. Scripts can still name it.
  Bindings& unbind(Action action);

  /// How far a stick or trigger moves before it counts: from 0 to below 1, and 0.2 by default.
  Bindings& set_dead_zone(float fraction);
  [[nodiscard]] float dead_zone() const noexcept { return dead_zone_; }

  [[nodiscard]] std::span<const Binding> all() const noexcept { return bindings_; }

  /// The action of this name, in any letter case. An unknown name is an `Error` that lists the known ones.
  [[nodiscard]] Action action(std::string_view name) const;

 private:
  friend class Script;
  [[nodiscard]] const Action* find(std::string_view name) const noexcept;
  [[nodiscard]] std::string complain_of(std::string_view name) const;
  void declare(Action action);

  std::vector<Action> actions_;
  std::vector<Binding> bindings_;
  float dead_zone_ = 0.2F;
};

}  // namespace takt
