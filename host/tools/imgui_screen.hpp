#pragma once

#include <SDL.h>

#include <filesystem>

namespace takt::host {

/// Dear ImGui on the host's window. There can be one at a time.
class ImGuiScreen {
 public:
  ImGuiScreen(SDL_Window* window, SDL_Renderer* renderer, const std::filesystem::path& font);
  ImGuiScreen(const ImGuiScreen&) = delete;
  ImGuiScreen& operator=(const ImGuiScreen&) = delete;
  ~ImGuiScreen();

  /// True if ImGui uses the event. A release never counts as used, lest a key stay held in the game.
  bool handle(const SDL_Event& event);
  [[nodiscard]] static bool wants_text();

  void begin_frame();
  void end_frame();

 private:
  SDL_Renderer* renderer_;
  SDL_Texture* glyphs_ = nullptr;
};

}  // namespace takt::host
