#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "graphics/renderer.hpp"
#include "platform/sdl.hpp"

namespace takt::host {

/// The system's window, and the canvas in it.
class Screen {
 public:
  Screen(const Game& game, const std::filesystem::path& font);

  [[nodiscard]] SDL_Window* window() const noexcept { return window_.get(); }
  [[nodiscard]] SDL_Renderer* target() const noexcept { return target_.get(); }
  [[nodiscard]] Renderer& renderer() noexcept { return *renderer_; }

  /// Makes the target and all textures again, after the system has taken them away.
  void renew(const Game& game, const std::filesystem::path& font);

  /// Where the window is on the desktop.
  [[nodiscard]] SDL_Point corner() const noexcept;
  /// All of it, in pixels.
  [[nodiscard]] SDL_Rect area() const noexcept;
  /// The pixels to a point of the window.
  [[nodiscard]] float density() const noexcept;
  /// Where the last picture had a caret, in points.
  [[nodiscard]] std::optional<SDL_Rect> caret() const noexcept;
  /// From a point of the window, as events give it.
  [[nodiscard]] Vec2 to_canvas(Vec2 point) const noexcept;

 private:
  Subsystem video_{SDL_INIT_VIDEO, "There is no display, so add --headless"};
  Resource<SDL_Window, SDL_DestroyWindow> window_;
  Resource<SDL_Renderer, SDL_DestroyRenderer> target_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace takt::host
