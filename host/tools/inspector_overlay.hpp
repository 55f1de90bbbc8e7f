#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "imgui_screen.hpp"
#include "takt/host/sdl.hpp"
#include "takt/inspector.hpp"

namespace takt::host {

/// The inspector's panels around the game, from one F1 to the next. While it is shut, none of it exists.
/// It can stop and rewind a game on this machine, and a fault opens it. At a network game it only looks.
class InspectorOverlay final : public Overlay {
 public:
  explicit InspectorOverlay(const OverlayContext& context) : context_(context) {}

  bool handle(const SDL_Event& event) override;
  bool wants_text() override { return screen_ && ImGuiScreen::wants_text(); }
  bool may_step() override { return !inspector_ || (!heading_for_ && inspector_->may_step()); }
  void stepped() override;
  [[nodiscard]] bool wants_steps() const override { return static_cast<bool>(inspector_); }
  bool report(const Fault& fault) override;
  SDL_Rect game_area(SDL_Rect whole) override;
  void draw() override;
  bool stays_for_reload() override { return true; }
  void reloaded(const OverlayContext& context) override;

 private:
  void open();
  [[nodiscard]] std::optional<std::int64_t> draw_panels();
  [[nodiscard]] std::int64_t first_frame() const;
  void retrace();
  bool seek(std::int64_t frame);

  std::optional<OverlayContext> context_;
  std::optional<ImGuiScreen> screen_;
  std::optional<Inspector> inspector_;
  std::string refusal_;
  std::optional<std::int64_t> heading_for_;  // a seek that takes more than one picture
  bool jumped_ = false;
};

}  // namespace takt::host
