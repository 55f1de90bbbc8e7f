#pragma once

#include <cstddef>
#include <functional>
#include <map>

#include "sdl.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// Passes SDL's keyboard, mouse and gamepad events to an `InputMapper`.
class Devices {
 public:
  /// `to_canvas` maps a point of the window.
  Devices(Bindings bindings, std::function<Vec2(Vec2)> to_canvas)
      : mapper_(std::move(bindings)), to_canvas_(std::move(to_canvas)) {}

  void handle(const SDL_Event& event);
  [[nodiscard]] Input take() { return mapper_.take(); }

 private:
  struct Pad {
    Owner<SDL_GameController, SDL_GameControllerClose> device;
    std::size_t seat;
  };

  void handle_mouse(const SDL_Event& event);
  void handle_pad(const SDL_Event& event, SDL_JoystickID id);
  void connect(int device_index);

  Subsystem subsystem_{SDL_INIT_GAMECONTROLLER, "Gamepads cannot be used"};
  InputMapper mapper_;
  std::function<Vec2(Vec2)> to_canvas_;
  std::map<SDL_JoystickID, Pad> pads_;
};

}  // namespace takt::host
