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
  void mouse_button(MouseButton button, bool down);
  void mouse_moved(Vec2 position, Vec2 motion) noexcept;
  void mouse_wheel(Vec2 notches);

  /// Releases all keys and mouse buttons, since a window without focus gets no events for them.
  void focus_lost();

  /// Gives a pad a seat and returns it: the seat that this `identity` had before, or else the first free one.
  /// Empty if all are taken. Use a serial number, a port or a model name as the identity.
  std::optional<std::size_t> pad_connected(std::string_view identity);
  /// From the next step on, that pad holds no button, and its sticks are at rest.
  void pad_disconnected(std::size_t seat);
  void pad_button(std::size_t seat, PadButton button, bool down);
  /// `value` is from -1 to 1, before the dead zone.
  void pad_axis(std::size_t seat, Axis axis, float value);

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
    unsigned modifiers = 0;  // a bit for each `Modifier` that was down when it began
    bool muted = false;      // it triggers no action
    bool types = false;      // it began while text was wanted
    bool may_bind = false;   // a modifier key, which is bound if it is let go before another is pressed
  };
  using Presses = std::map<DeviceButton, Press>;

  struct Pad {
    std::optional<std::string> identity;  // kept after it is unplugged
    bool connected = false;
    bool used = false;    // somebody has pressed something on it
    bool latest = false;  // more lately than one of its seat's keys
    Presses down;
    std::array<float, 6> axes{};
  };
  struct Capture {
    std::optional<std::uint32_t> serial{};
    std::optional<Action> action{};  // until the press comes
    Rebinding result{};
  };
  struct Edges {
    std::uint32_t held = 0, pressed = 0, released = 0;
  };

  Pad& pad_in(std::size_t seat);
  void desk_button(DeviceButton control, bool down);
  void set_pad_button(std::size_t seat, PadButton button, bool down);
  [[nodiscard]] unsigned held_modifiers() const;
  [[nodiscard]] bool works(const Binding& binding, std::size_t seat) const;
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
  std::array<Edges, Input::seat_count> edges_{};
  Vec2 position_;
  Vec2 motion_;
  Vec2 wheel_;
  Vec2 untapped_wheel_;
  std::array<Capture, Input::seat_count> captures_{};
  std::optional<std::size_t> typist_;
  std::string typed_;
  std::optional<Key> stale_repeat_;  // down since before the typing, and the last key to have had an event
};

}  // namespace takt
