#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "imgui_screen.hpp"
#include "takt/host/sdl.hpp"
#include "takt/inspector.hpp"

namespace takt::host {

/// The inspector's panels around the game, from one F1 to the next. While it is shut, none of it exists.
class InspectorWindow : public Overlay {
 public:
  bool handle(const SDL_Event& event) final;
  bool wants_text() final { return screen_ && ImGuiScreen::wants_text(); }
  SDL_Rect game_area(SDL_Rect whole) final;

 protected:
  template <class Context>
  explicit InspectorWindow(const Context& context)
      : world_(&context.simulation.world()),
        window_(context.window),
        renderer_(context.renderer),
        font_(context.font) {}

  virtual void open();
  /// `draw_time` fills the room above the waveforms.
  void draw_panels(const std::function<void()>& draw_time);

  World* world_;
  std::optional<Inspector> inspector_;

 private:
  SDL_Window* window_;
  SDL_Renderer* renderer_;
  std::filesystem::path font_;
  std::optional<ImGuiScreen> screen_;
};

}  // namespace takt::host
