#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "imgui_screen.hpp"
#include "takt/host/sdl.hpp"
#include "takt/inspector.hpp"

namespace takt::host {

/// The inspector around the game, from F1 or a fault until the next F1. While it is shut, none of it exists.
class InspectorOverlay final : public Overlay {
 public:
  explicit InspectorOverlay(OverlayContext context) : context_(std::move(context)) {}

  bool handle(const SDL_Event& event) override;
  bool wants_text() override { return screen_ && ImGuiScreen::wants_text(); }
  bool may_step() override { return !inspector_ || inspector_->may_step(); }
  void stepped() override;
  bool report(const Fault& fault) override;
  SDL_Rect game_area(SDL_Rect whole) override;
  void draw() override;

 private:
  void open();
  void retrace();
  std::string seek(std::int64_t frame);

  OverlayContext context_;
  std::optional<ImGuiScreen> screen_;
  std::optional<Inspector> inspector_;
  std::string refusal_;
  bool jumped_ = false;
};

}  // namespace takt::host
