#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takt/input.hpp"
#include "takt/math.hpp"
#include "takt/pulse.hpp"

// Input as game logic sees it. It lies in the world, and so rewinds.

namespace takt {

/// The state of one action. Test `held()`, `pressed()` and `released()` in an `if`, or await them.
class Button {
 public:
  [[nodiscard]] const Pulse& held() const noexcept { return held_; }  ///< in each frame while it is down
  [[nodiscard]] const Pulse& pressed() const noexcept { return pressed_; }
  [[nodiscard]] const Pulse& released() const noexcept { return released_; }

  /// True if it was pressed within the last `frames` frames, this one included. A press counts once for its
  /// seat, and once for all seats together, so ask only one of the two.
  [[nodiscard]] bool consume_press(int frames) noexcept;

 private:
  friend class Seat;

  std::int64_t press_age_ = -1;  // of a press that has not been consumed, or -1
  Pulse held_;
  Pulse pressed_;
  Pulse released_;
};

/// One player's actions and axes.
class Seat {
 public:
  [[nodiscard]] Button& operator[](Action action) noexcept { return buttons_[index_of(action)]; }
  [[nodiscard]] const Button& operator[](Action action) const noexcept { return buttons_[index_of(action)]; }

  [[nodiscard]] float axis(Axis axis) const noexcept;

  /// The left stick or, while that is at rest, the four direction actions. No longer than 1; y is down.
  [[nodiscard]] Vec2 movement() const noexcept;

 private:
  friend class Controls;

  static std::size_t index_of(Action action) noexcept {
    return static_cast<std::size_t>(std::countr_zero(action.bit()));
  }
  void take(const SeatInput& input);
  void drop_presses() noexcept;

  SeatInput latest_;
  std::array<Button, Action::limit> buttons_;
};

/// All input. As a `Seat` it is all players together: `controls[Action::pause]` is anybody's pause.
/// A `Simulation` has one. Without that, write `world.make<takt::Controls>()` and feed it yourself.
class Controls : public Seat {
 public:
  /// One player, counted from 0. A seat beyond `Input::seat_count` is an `Error`.
  [[nodiscard]] Seat& seat(std::size_t index) { return seats_[checked(index)]; }
  [[nodiscard]] const Seat& seat(std::size_t index) const { return seats_[checked(index)]; }

  [[nodiscard]] const MouseInput& mouse() const noexcept { return mouse_; }

  /// Call once before each `World::step()`.
  void feed(const Input& input);

  /// Forgets the presses that `consume_press` could still find. A change of scene does this.
  void clear_buffer() noexcept;

 private:
  static std::size_t checked(std::size_t index);

  std::array<Seat, Input::seat_count> seats_;
  MouseInput mouse_;
};

}  // namespace takt
