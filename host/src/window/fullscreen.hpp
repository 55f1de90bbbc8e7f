#pragma once

#include <optional>

#include "platform/sdl.hpp"
#include "takt/settings.hpp"

namespace takt::host {

/// Switches a window to the whole screen and back, by a call or by Alt+Enter.
class Fullscreen {
 public:
  explicit Fullscreen(SDL_Window* window) noexcept : window_(window) {}

  [[nodiscard]] bool on() const noexcept {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  }
  /// If the system refuses, it says so and the game plays on.
  void set(bool on);
  /// Keeps the window and `setting::fullscreen` alike: whichever has changed leads.
  void match(Settings& settings);

  /// True for the events of an Enter that went down with Alt, which the game must not see.
  bool handle(const SDL_Event& event);

 private:
  bool handle_enter(const SDL_KeyboardEvent& key);

  SDL_Window* window_;
  bool agreed_ = false;
  std::optional<SDL_Scancode> held_;
  std::optional<Uint32> released_at_;
  std::optional<Uint32> unsure_since_;  // whether the key is still down
};

}  // namespace takt::host
