#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "platform/sdl.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// Whether it is that letter with Ctrl. `place` is where a US layout has it.
[[nodiscard]] bool is_command(const SDL_Keysym& key, SDL_Keycode letter, SDL_Scancode place) noexcept;
[[nodiscard]] bool is_paste(const SDL_Keysym& key) noexcept;
/// The start of the clipboard's text.
[[nodiscard]] std::string copied_line();

/// Passes SDL's keyboard, text, mouse and gamepad events to an `InputMapper`, and shakes the pads.
class Devices {
 public:
  /// `to_canvas` maps a point of the window.
  Devices(InputMapper& mapper, std::function<Vec2(Vec2)> to_canvas);

  void handle(const SDL_Event& event);

  /// Whether the game waits for text or for a key to bind, and so gets every key.
  [[nodiscard]] bool wants_keys() const noexcept { return mapper_.typing() || mapper_.rebinding(); }
  /// Whether a key that a browser would like to have, as in Ctrl+R or Tab, does something in the game.
  [[nodiscard]] bool uses(const SDL_Keysym& key) const;

  /// Has the system's text input on just while the game waits for text, or an overlay does. An input method
  /// shows its list at `caret`, which is in the window's points.
  void match_text_input(bool for_overlay, std::optional<SDL_Rect> caret = {});
  /// What an input method has not yet finished.
  [[nodiscard]] const std::string& composition() const noexcept { return composition_; }
  /// From a page's own text field, where '\b' is Backspace and '\n' Enter.
  void type(std::string_view text, std::string composition);
  /// Carries out those of the kind `rumble`. A seat whose pad is missing, or has no motor, is left out.
  void rumble(std::span<const SeatRequest> requests);

 private:
  struct Pad {
    Resource<SDL_GameController, SDL_GameControllerClose> device;
    std::size_t number;  // the mapper's
  };

  void handle_key(const SDL_KeyboardEvent& event);
  void handle_mouse(const SDL_Event& event);
  void handle_pad(const SDL_Event& event, SDL_JoystickID id);
  void connect(int device_index);

  Subsystem subsystem_{SDL_INIT_GAMECONTROLLER, "Gamepads cannot be used"};
  InputMapper& mapper_;
  std::function<Vec2(Vec2)> to_canvas_;
  std::map<SDL_JoystickID, Pad> pads_;
  bool typing_ = false;
  std::string composition_;
};

}  // namespace takt::host
