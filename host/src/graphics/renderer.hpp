#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "graphics/images.hpp"
#include "graphics/notice.hpp"
#include "graphics/typesetter.hpp"
#include "platform/sdl.hpp"
#include "takt/canvas.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// The canvas, on an SDL renderer. It keeps the game's shape and fills the rest with black.
class Renderer final : public Canvas {
 public:
  /// Loads the fonts and all of the game's images.
  Renderer(SDL_Renderer* target, const Game& game, const std::filesystem::path& font);

  /// Places the canvas in `area` of the target, for `to_canvas`, and gives its pixels. `draw` does this too.
  SDL_Rect fit(const Game& game, SDL_Rect area);

  /// Clears the target, and draws in `area` of it. Leaves SDL's viewport and scale at their defaults.
  void draw(const Simulation& simulation, float blend, SDL_Rect area, const Notice& notice = {});

  /// From the target's pixels to the canvas.
  [[nodiscard]] Vec2 to_canvas(Vec2 pixel) const noexcept { return (pixel - corner_) / scale_; }

  float text_width(std::string_view line, float size) override;
  Vec2 image_size(ImageId image) override;

 private:
  void draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                      std::optional<ImageId> image) override;
  void draw_clipped_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                              std::optional<ImageId> image, const Rect& clip) override;
  void draw_text(std::string_view line, Vec2 top_left, float size, Color color) override;
  void draw_placed_text(const PlacedText& text) override;
  float text_width_in(FontId font, std::string_view line, float size) override;

  void submit(std::span<const Vertex> vertices, std::span<const int> indices, std::optional<ImageId> image,
              const std::optional<Rect>& clip);
  [[nodiscard]] bool snap_to_pixels(std::span<const Vertex> vertices, const Picture* image);
  [[nodiscard]] bool set_clip(const std::optional<Rect>& clip);
  [[nodiscard]] Rect on_canvas(const std::optional<Rect>& clip) const noexcept;
  [[nodiscard]] const Picture& picture(ImageId image) const;

  SDL_Renderer* target_;
  bool software_;
  Vec2 corner_;
  float scale_ = 1;
  std::optional<Rect> clip_;  // that SDL has
  std::map<ImageId, Picture> images_;
  Typesetter typesetter_;
  std::vector<Vertex> snapped_;
};

/// Draws without a window, at the game's own size.
class Screenshots {
 public:
  Screenshots(const Game& game, const std::filesystem::path& font);
  void save_png(const Simulation& simulation, const std::filesystem::path& file);

 private:
  Surface surface_;
  Resource<SDL_Renderer, SDL_DestroyRenderer> target_;
  Renderer renderer_;
};

}  // namespace takt::host
