#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "graphics/images.hpp"
#include "graphics/notice.hpp"
#include "platform/sdl.hpp"
#include "takt/canvas.hpp"
#include "takt/simulation.hpp"
#include "text/typesetter.hpp"

namespace takt::host {

/// The canvas, on an SDL renderer. It keeps the game's shape and fills the rest with black.
class Renderer final : public Canvas {
 public:
  /// Loads the fonts and all of the game's images.
  Renderer(SDL_Renderer* target, const Game& game, const std::filesystem::path& font);

  /// Reads them again. One that cannot be read is an `Error`, and then stays as it was, or is blank.
  void load_images(const Game& game);

  /// Places the canvas in `area` of the target, for `to_canvas`, and gives its pixels. `draw` does this too.
  SDL_Rect fit(const Game& game, SDL_Rect area);

  /// Clears the target, and draws in `area` of it. Leaves SDL's viewport and scale at their defaults.
  void draw(const Simulation& simulation, float blend, SDL_Rect area, const Notice& notice = {});

  /// Lets `paint` draw over the whole target, in its pixels.
  void draw_over(const std::function<void(Canvas&)>& paint);

  /// Where the last picture had a caret, in the target's pixels.
  [[nodiscard]] const std::optional<SDL_Rect>& caret() const noexcept { return caret_; }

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
  std::vector<bool> line_starts(std::string_view paragraph) override {
    return unicode_line_starts(paragraph);
  }
  bool reads_right_to_left(std::string_view paragraph) override { return starts_right_to_left(paragraph); }
  std::vector<LetterPlace> letter_places(const PlacedText& text) override;
  void mark_caret(const PlacedText& caret) override;

  [[nodiscard]] PlacedText in_pixels(PlacedText text) const noexcept;
  void draw_composition(std::string_view composition);
  void submit(std::span<const Vertex> vertices, std::span<const int> indices, std::optional<ImageId> image,
              const std::optional<Rect>& clip);
  [[nodiscard]] bool snap_to_pixels(std::span<const Vertex> vertices, const Picture* image);
  [[nodiscard]] bool set_clip(const std::optional<Rect>& clip);
  [[nodiscard]] Rect on_canvas(const std::optional<Rect>& clip) const noexcept;
  [[nodiscard]] Picture read_picture(ImageId image, Blend blend) const;
  [[nodiscard]] const Picture& picture(ImageId image, Blend blend);

  SDL_Renderer* target_;
  bool software_;
  Vec2 corner_;
  float scale_ = 1;
  std::optional<Rect> clip_;  // that SDL has
  std::map<ImageId, std::filesystem::path> files_;
  std::map<ImageId, Color> color_keys_;
  std::map<ImageId, Picture> images_;
  std::map<ImageId, Picture> multiplying_images_;  // each made when it is first needed
  std::optional<PlacedText> caret_text_;
  std::optional<SDL_Rect> caret_;
  Typesetter typesetter_;
  std::vector<Vertex> snapped_;
  std::vector<Vertex> premultiplied_;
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
