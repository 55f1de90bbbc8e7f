#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "takt/bindings.hpp"
#include "takt/containers.hpp"
#include "takt/input.hpp"
#include "takt/math.hpp"
#include "takt/outbox.hpp"
#include "takt/pulse.hpp"
#include "takt/seat_request.hpp"
#include "takt/settings.hpp"
#include "takt/task.hpp"
#include "takt/text_cursor.hpp"
#include "takt/time.hpp"

// Input for game logic. It is stored in the world, so it rewinds.

namespace takt {

class Controls;

namespace detail {
class Builder;
class Director;
template <>
inline constexpr bool is_effect<SeatRequest> = true;
}  // namespace detail

/// Supplies the text for `Seat::control_name`. `InputMapper::control_name` is one such function.
using ControlNamer = std::function<std::string(Action, std::size_t seat, std::optional<Device>)>;

/// The state of one action. Test `held()`, `pressed()` and `released()` in an `if`, or await them.
class Button {
 public:
  [[nodiscard]] const Pulse& held() const noexcept { return held_; }  ///< in each frame while it is down
  [[nodiscard]] const Pulse& pressed() const noexcept { return pressed_; }
  /// If the button was released while another scene covered this one, this fires in the scene's first frame
  /// after it is uncovered.
  [[nodiscard]] const Pulse& released() const noexcept { return released_; }

  /// Input buffering: true if there was a press within the last `frames` frames, this one included, which no
  /// earlier call has consumed. Frames in which the current scope was paused do not count. A seat's button
  /// and the button of all seats together each keep their own copy of a press, so call this on only one of
  /// them.
  [[nodiscard]] bool consume_press(int frames) noexcept;

 private:
  friend class Seat;

  std::int64_t press_age_ = -1;  // of a press that has not been consumed, or -1
  Pulse held_;
  Pulse pressed_;
  Pulse released_;
};

/// One player's input. Logic also uses it to send requests, such as rumble, to that player's machine.
class Seat {
 public:
  [[nodiscard]] Button& operator[](Action action) noexcept { return buttons_[index_of(action)]; }
  [[nodiscard]] const Button& operator[](Action action) const noexcept { return buttons_[index_of(action)]; }

  [[nodiscard]] float axis(Axis axis) const noexcept;

  /// The left stick or, while that is at rest, the four direction actions. No longer than 1; y is down.
  [[nodiscard]] Vec2 movement() const noexcept;

  /// From 0, as for `Controls::seat`.
  [[nodiscard]] std::size_t index() const noexcept { return index_; }

  /// On one machine, only the keyboard's seat has a mouse.
  [[nodiscard]] const MouseInput& mouse() const noexcept { return latest_.mouse; }

  /// False while the seat's player is not connected. On one machine it is always true.
  [[nodiscard]] bool present() const noexcept { return latest_.absent == 0; }

  // The remaining calls need a particular seat, so write `input().seat(0).setting(...)`.

  /// The value on this seat's machine. Before the first frame it is the default.
  template <class T>
  [[nodiscard]] T setting(const Setting<T>& which) const {
    return detail::from_number<T>(number_of(which));
  }

  /// Asks this seat's machine to change a setting. The new value arrives with a later frame's input, which is
  /// the next frame in a local game. It is clamped to the setting's range. A rewind does not undo the change.
  template <class T>
  void set(const Setting<T>& which, std::type_identity_t<T> value) {
    set_number(which, detail::as_number(value));
  }

  /// Lets the player edit `text`, which is UTF-8, up to `max_length` characters. Meanwhile keys
  /// trigger no actions. Gives true when ended by Enter or a pad's `confirm`, and false for Escape or a pad's
  /// `pause`. Either way `text` keeps what was typed. It must outlive the task.
  [[nodiscard]] Task<bool> edit_text(std::string& text, std::size_t max_length);
  [[nodiscard]] Task<bool> edit_text(string& text, std::size_t max_length);

  /// For `TextStyle::cursor`. It is empty unless `edit_text` is running.
  [[nodiscard]] std::optional<TextCursor> text_cursor() const noexcept { return cursor_; }

  /// "Press a button to join": gives this seat the next pad or keyboard on which somebody presses anything,
  /// if no other seat has joined with it. That press triggers no action. Of several seats that wait, the
  /// lowest is served first.
  [[nodiscard]] Task<Device> join();
  /// Lets another seat join with this seat's device. Until one does, the device stays here. In a shared game,
  /// this seat's player leaves it. If that player is gone already, anybody with the link may have the seat.
  void leave();

  /// "Press a key": binds the next new press of a key, a mouse button or this seat's pad to `action`, by the
  /// rules of `Bindings::rebind`. That press triggers no action. Escape and Start cancel, unless `action` is
  /// `pause`.
  [[nodiscard]] Task<Rebinding> rebind(Action action);

  /// Restores the game's default bindings, for all seats on this seat's machine.
  void reset_bindings();

  /// Shakes this seat's pad, in place of any rumble before. `strength` is from 0 to 1.
  void rumble(float strength, Seconds length);

  /// What to press for `action`, such as "Z", "Ctrl+S" or "Pad A", or an empty string if it has no control.
  /// Without a `device`, it prefers the one that the player used last. The answer differs between machines,
  /// so call it only in `draw`. In logic it is an `Error`.
  [[nodiscard]] std::string control_name(Action action, std::optional<Device> device = {}) const;

 private:
  friend class Controls;

  static std::size_t index_of(Action action) noexcept {
    return static_cast<std::size_t>(std::countr_zero(action.bit()));
  }
  void label_buttons(std::size_t seat) noexcept;
  /// Gives the presses.
  std::uint32_t take(const SeatInput& input, std::uint32_t also_pressed);
  template <class String>
  Task<bool> edit(String& text, std::size_t max_length);
  void drop_presses() noexcept;
  void renew_buttons(std::size_t seat);
  void repeat_releases(std::uint32_t held_before);

  [[nodiscard]] Controls& owner() const;
  void ask(SeatRequest request);
  [[nodiscard]] double number_of(const AnySetting& setting) const;
  void set_number(const AnySetting& setting, double value);
  Task<> use_press(Action action);

  Controls* owner_ = nullptr;  // none for all seats together
  std::uint32_t index_ = 0;
  std::uint32_t rebinds_ = 0;
  SeatInput latest_;
  std::optional<TextCursor> cursor_;
  std::array<Button, Action::limit> buttons_;
  std::uint32_t maybe_buffered_ = 0;  // a bit for each button that may have a press to consume
};

/// All input. Used as a `Seat`, it combines all players: `controls[Action::pause]` is anybody's pause. A
/// `Simulation` has one. In a bare world, write `world.make<takt::Controls>()` and call `feed` yourself.
class Controls : public Seat {
 public:
  Controls();
  /// `namer` must be stored outside the world, and outlive it.
  explicit Controls(const ControlNamer& namer) : Controls() { namer_ = &namer; }
  explicit Controls(ControlNamer&& namer) = delete;

  /// One player, counted from 0. A seat beyond `Input::seat_count` is an `Error`.
  [[nodiscard]] Seat& seat(std::size_t index) { return seats_[checked(index)]; }
  [[nodiscard]] const Seat& seat(std::size_t index) const { return seats_[checked(index)]; }
  /// The seat that last pressed, clicked or typed, or the first. In a shared game each seat is on a machine
  /// of its own, so a menu that anybody can use sets, rebinds and types through this one.
  [[nodiscard]] Seat& last_used() noexcept { return seats_[last_used_]; }
  [[nodiscard]] const Seat& last_used() const noexcept { return seats_[last_used_]; }

  /// For the loop, after a step: what that frame asked of the seats' machines.
  [[nodiscard]] std::vector<SeatRequest> requests() const { return {requests_.begin(), requests_.end()}; }

  /// Call once before each `World::step()`.
  void feed(const Input& input);

  /// Forgets the presses that `consume_press` could still find. A change of scene does this.
  void clear_buffer() noexcept;

 private:
  friend Seat;
  friend class detail::Builder;
  friend class detail::Director;
  using Seat::control_name;    // name a seat: input().seat(0).control_name(...)
  using Seat::edit_text;       // name a seat: input().seat(0).edit_text(...)
  using Seat::index;           // name a seat: input().last_used().index()
  using Seat::join;            // name a seat: input().seat(0).join()
  using Seat::leave;           // name a seat: input().seat(0).leave()
  using Seat::rebind;          // name a seat: input().seat(0).rebind(...)
  using Seat::reset_bindings;  // name a seat: input().seat(0).reset_bindings()
  using Seat::rumble;          // name a seat: input().seat(0).rumble(...)
  using Seat::set;             // name a seat: input().seat(0).set(...)
  using Seat::setting;         // name a seat: input().seat(0).setting(...)
  using Seat::text_cursor;     // name a seat: input().seat(0).text_cursor()

  static std::size_t checked(std::size_t index);

  /// `feed`, for a scene that last saw `held` down in each seat. It brings `held` up to date.
  void feed_scene(const Input& input, std::array<std::uint32_t, Input::seat_count>& held);
  /// Treats what `input` holds as already down, so that the next `feed` sees no press for it.
  void hold_already(const Input& input) noexcept;

  /// What was last fed.
  [[nodiscard]] Input latest() const noexcept;
  /// Keeps nothing but `held`, and shows no pulse until the next `feed`. It needs a current scope.
  void restart(const Input& held);

  std::array<Seat, Input::seat_count> seats_;
  Outbox<SeatRequest> requests_;
  const ControlNamer* namer_ = nullptr;
  std::size_t last_used_ = 0;
};

}  // namespace takt
