#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "takt/math.hpp"
#include "takt/smooth.hpp"

namespace takt {

struct Color {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  bool operator==(const Color&) const = default;

  /// The same colour at `opacity`, from 0 to 1, times its own.
  [[nodiscard]] constexpr Color faded(float opacity) const noexcept {
    return {red, green, blue,
            static_cast<std::uint8_t>(std::clamp(opacity, 0.0F, 1.0F) * static_cast<float>(alpha))};
  }
};

/// From `0xRRGGBB`.
[[nodiscard]] constexpr Color rgb(std::uint32_t hex) noexcept {
  return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
          static_cast<std::uint8_t>(hex)};
}

/// Names a picture of `Game::images`. Choose the numbers yourself.
enum class ImageId : std::uint16_t {};

struct Vertex {
  Vec2 position{};
  Color color{};
  Vec2 uv{};  ///< in the image, from 0 to 1
};

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
  float size = 18;
  Color color{};
  Align align = Align::left;
};

struct SpriteStyle {
  std::optional<Rect> source{};  ///< in the image's pixels. By default, all of it
  Color tint{};
  bool mirrored = false;  ///< left to right
};

/// What scenes draw on, in the units of `Game::size`, with y down. Later drawing covers earlier.
/// The host has one. To draw with another library, implement the four virtual functions.
class Canvas {
 public:
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  [[nodiscard]] Vec2 size() const noexcept { return size_; }
  /// For `Smooth::at`.
  [[nodiscard]] Moment moment() const noexcept { return moment_; }

  /// Covers the whole canvas. A translucent colour dims what is there.
  void fill(Color color) { rect({0, 0, size_.x, size_.y}, color); }
  void rect(const Rect& area, Color color);
  void rounded_rect(const Rect& area, float radius, Color color);
  void circle(Vec2 center, float radius, Color color);
  /// A circle's outline, or the first `turns` of it, clockwise from the top.
  void ring(Vec2 center, float radius, float width, Color color, float turns = 1);
  /// A disc that fades out towards its edge.
  void glow(Vec2 center, float radius, Color color);
  void line(Vec2 from, Vec2 to, float width, Color color);
  /// A convex polygon.
  void polygon(std::span<const Vec2> corners, Color color);
  void sprite(ImageId image, const Rect& area, const SpriteStyle& style = {});

  /// UTF-8, whose top is at `position`. Each `\n` starts a new line.
  void text(std::string_view lines, Vec2 position, const TextStyle& style = {});

  /// One batch, with three indices to a triangle: the fast way to draw many things.
  void triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                 std::optional<ImageId> image = {}) {
    draw_triangles(vertices, indices, image);
  }

  [[nodiscard]] virtual float text_width(std::string_view line, float size) = 0;
  [[nodiscard]] virtual Vec2 image_size(ImageId image) = 0;

 protected:
  Canvas() = default;

  virtual void draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                              std::optional<ImageId> image) = 0;
  virtual void draw_text(std::string_view line, Vec2 top_left, float size, Color color) = 0;

 private:
  friend class Simulation;

  void join_rows(int first, int second, int count, bool closed);
  void flush();

  Vec2 size_;
  Moment moment_;
  std::vector<Vec2> outline_;
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;
};

}  // namespace takt
