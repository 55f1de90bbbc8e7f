#pragma once

#include <SDL_ttf.h>

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "sdl.hpp"
#include "takt/canvas.hpp"
#include "takt/simulation.hpp"

namespace takt::host {

/// The canvas, on an SDL renderer. It keeps the game's shape and fills the rest with black.
class Renderer final : public Canvas {
 public:
  /// Loads the font and all of the game's images.
  Renderer(SDL_Renderer* target, const Game& game, std::filesystem::path font);

  /// Clears the target, and draws in `area` of it. Leaves SDL's viewport and scale at their defaults.
  void draw(const Simulation& simulation, float blend, SDL_Rect area);

  [[nodiscard]] const std::filesystem::path& font_file() const noexcept { return font_file_; }

  /// From the target's pixels to the canvas.
  [[nodiscard]] Vec2 to_canvas(Vec2 pixel) const noexcept { return (pixel - corner_) / scale_; }

  float text_width(std::string_view line, float size) override;
  Vec2 image_size(ImageId image) override;

 private:
  struct Picture {
    Texture texture;
    Vec2 size;
    bool used = true;  // in the latest frame
  };
  struct FontLibrary {
    FontLibrary() { check(TTF_Init(), "Fonts cannot be used"); }
    ~FontLibrary() { TTF_Quit(); }
  };

  void draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                      std::optional<ImageId> image) override;
  void draw_text(std::string_view line, Vec2 top_left, float size, Color color) override;

  [[nodiscard]] Picture upload(const Surface& surface, SDL_ScaleMode mode, const std::string& what) const;
  [[nodiscard]] const Picture& picture(ImageId image) const;
  [[nodiscard]] int pixels_for(float size) const noexcept;
  TTF_Font* font(int pixels);

  SDL_Renderer* target_;
  Vec2 corner_;
  float scale_ = 1;
  std::map<ImageId, Picture> images_;
  std::filesystem::path font_file_;
  FontLibrary font_library_;
  std::map<int, Owner<TTF_Font, TTF_CloseFont>> fonts_;
  std::map<std::pair<int, std::string>, Picture> lines_;
};

/// Draws without a window, at the game's own size.
class Camera {
 public:
  Camera(const Game& game, const std::filesystem::path& font);
  void save_png(const Simulation& simulation, const std::filesystem::path& file);

 private:
  Surface surface_;
  Owner<SDL_Renderer, SDL_DestroyRenderer> target_;
  Renderer renderer_;
};

}  // namespace takt::host
