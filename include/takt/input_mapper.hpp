#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "takt/bindings.hpp"
#include "takt/input.hpp"
#include "takt/math.hpp"
#include "takt/seat_request.hpp"
#include "takt/settings.hpp"

namespace takt {

/// Turns device events into one `Input` for each step. No press or movement is lost or seen twice, however
/// many steps a display frame runs. It works with any window library. Keep it outside the world.
class InputMapper {
 public:
  /// `bindings` are the game's defaults, which `Seat::reset_bindings` restores.
  explicit InputMapper(Bindings bindings, Settings settings = {})
      : defaults_(bindings), bindings_(std::move(bindings)), settings_(std::move(settings)) {}

  /// Pass key repeats too. They do not count as presses, but they let a held Backspace keep deleting.
  void key(Key key, bool down);
  /// Typed text, in UTF-8. Call it after the `key` call for the same press. It is ignored unless `typing()`.
  void text(std::string_view typed);
  /// As Ctrl+A does, on whichever key the layout has that letter. To paste, call `text`.
  void select_all();
  void mouse_button(MouseButton button, bool down);
  void mouse_moved(Vec2 position, Vec2 motion) noexcept;
  void mouse_wheel(Vec2 notches);

  /// Releases all keys and mouse buttons, since a window without focus gets no events for them.
  void focus_lost();

  /// Says that a modifier that is down was for a shortcut of your loop's or the system's, so it is not bound.
  void shortcut_used() noexcept;

  /// What controls on a touch screen hold: `Action::bit()` of each action, and a left stick. They play in the
  /// keyboard's seat. A touch cancels a `Seat::rebind` that is waiting.
  void touch(std::uint32_t held, Vec2 stick);
  /// Whether the screen was touched after the last press of a key or a pad's button.
  [[nodiscard]] bool touched() const noexcept { return touched_; }

  /// Gives a pad a number and returns it: the one that this `identity` had before, or else the first free
  /// one. Empty if all four are taken. Use a serial number, a port or a model name as the identity.
  std::optional<std::size_t> pad_connected(std::string_view identity);
  /// From the next step on, that pad holds no button, and its sticks are at rest.
  void pad_disconnected(std::size_t number);
  void pad_button(std::size_t number, PadButton button, bool down);
  /// `value` is from -1 to 1, before the dead zone.
  void pad_axis(std::size_t number, Axis axis, float value);

  /// A pad's seat is its number, and the keyboard's is 0, until a seat joins with it or it is assigned.
  [[nodiscard]] std::size_t pad_seat(std::size_t number) const;
  [[nodiscard]] std::size_t keyboard_seat() const noexcept { return keyboard_seat_; }
  /// Gives a pad to a seat. The pad that had that seat swaps with it.
  void assign_pad(std::size_t number, std::size_t seat);
  /// Moves the mouse, the touch controls and the keys that are bound for the first seat.
  void assign_keyboard(std::size_t seat);

  /// Pass `Simulation::in_menu()`. In a menu the arrows, Enter, Escape and a pad's cross and Start have their
  /// default bindings, so that no rebinding locks a player out.
  void set_in_menu(bool in_menu) noexcept { in_menu_ = in_menu; }

  /// The input for the next step. Call it once for each.
  [[nodiscard]] Input take();

  /// Carries out a frame's requests, except rumble, which is your loop's job. Call it after each step that is
  /// not replayed, even if there are none. A setting or an action that the game has not declared is an
  /// `Error`.
  void serve(std::span<const SeatRequest> requests);

  /// Whether logic waits for text. Turn the system's text input on and off to match.
  [[nodiscard]] bool typing() const noexcept { return typist_.has_value(); }
  /// Whether logic waits for a press to bind.
  [[nodiscard]] bool rebinding() const noexcept;

  /// The player's choices, to store and to load.
  [[nodiscard]] Settings& settings() noexcept { return settings_; }
  [[nodiscard]] const Settings& settings() const noexcept { return settings_; }
  [[nodiscard]] const Bindings& bindings() const noexcept { return bindings_; }
  /// Replaces the bindings. A control that is down now triggers nothing until it is pressed again.
  void set_bindings(Bindings bindings);

  /// See `Seat::control_name`.
  [[nodiscard]] std::string control_name(Action action, std::size_t seat, std::optional<Device> device,
                                         const KeyNamer& layout = {}) const;

 private:
  struct Press {
    unsigned modifiers = 0;   // a bit for each `Modifier` that was down when it began
    bool muted = false;       // it triggers no action
    bool types = false;       // it began while text was wanted
    bool may_bind = false;    // a modifier key, which is bound if it is let go before another is pressed
    bool by_default = false;  // a menu's key, which has its default bindings
  };
  using Presses = std::map<DeviceButton, Press>;

  struct Pad {
    std::optional<std::string> identity;  // kept after it is unplugged
    bool connected = false;
    bool used = false;    // somebody has pressed something on it
    bool latest = false;  // more lately than one of its seat's keys
    bool joined = false;
    Presses down;
    std::array<float, 6> axes{};
  };
  struct Capture {
    std::optional<std::uint32_t> serial{};
    std::optional<Action> action{};  // until the press comes
    bool joins = false;              // the same
    Rebinding result{};
  };
  struct Edges {
    std::uint32_t held = 0, pressed = 0, released = 0;
  };

  Pad& connected_pad(std::size_t number);
  [[nodiscard]] const Pad& pad_in(std::size_t seat) const { return pads_[pad_of_seat_[seat]]; }
  [[nodiscard]] std::size_t seat_of_keys(std::size_t bound_for) const noexcept {
    return bound_for == 0 ? keyboard_seat_ : bound_for;
  }
  [[nodiscard]] bool is_menu_key(DeviceButton control) const;
  bool join_with(std::optional<std::size_t> pad, DeviceButton control);
  void release_devices(std::size_t seat);
  void desk_button(DeviceButton control, bool down);
  void set_pad_button(std::size_t number, PadButton button, bool down);
  [[nodiscard]] unsigned held_modifiers() const;
  [[nodiscard]] bool works(const Bindings& among, const Binding& binding, std::size_t seat) const;
  [[nodiscard]] bool stick_is_drifting(std::size_t seat, Vec2 stick) const;
  void note_edges();

  void type_key(Key key, bool repeat);
  [[nodiscard]] std::optional<std::size_t> capturing_seat(std::optional<std::size_t> pad) const noexcept;
  void capture(std::size_t seat, DeviceButton control, Modifier modifier);
  void mute(Presses& presses, bool only_keys);
  void mute_all();
  void add_answers(Input& input);

  Bindings defaults_;
  Bindings bindings_;
  Settings settings_;
  Presses down_;  // of the keyboard and the mouse
  std::array<Pad, Input::seat_count> pads_;
  std::array<std::size_t, Input::seat_count> pad_of_seat_{0, 1, 2, 3};
  std::size_t keyboard_seat_ = 0;
  bool keyboard_joined_ = false;
  bool in_menu_ = false;
  bool touched_ = false;
  std::uint32_t touch_held_ = 0;
  Vec2 touch_stick_;
  std::array<Edges, Input::seat_count> edges_{};
  Vec2 position_;
  Vec2 motion_;
  Vec2 wheel_;
  Vec2 untapped_wheel_;
  std::int16_t clicks_ = 0;
  std::int16_t right_clicks_ = 0;
  std::array<Capture, Input::seat_count> captures_{};
  std::optional<std::size_t> typist_;
  std::string typed_;
  std::optional<Key> stale_repeat_;  // down since before the typing, and the last key to have had an event
};

}  // namespace takt
