#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/math.hpp"
#include "takt/smooth.hpp"
#include "takt/text_cursor.hpp"
#include "takt/viewer.hpp"

namespace takt {

class Camera;

namespace detail {
class HashingCanvas;
class LastPicture;
}  // namespace detail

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
/// Names a font of `Game::fonts`.
enum class FontId : std::uint16_t {};

struct Vertex {
  Vec2 position{};
  Color color{};
  Vec2 uv{};  ///< in the image, from 0 to 1
};

enum class Align : std::uint8_t { left, center, right };

/// How what is drawn is mixed with what is there. Its opacity says how strongly.
enum class Blend : std::uint8_t {
  normal,    ///< covers it
  add,       ///< brightens it, as a light does
  multiply,  ///< darkens it, as a shadow does
};

struct TextStyle {
  float size = 18;
  Color color{};
  Align align = Align::left;
  std::optional<FontId> font{};        ///< by default, the canvas's own
  std::optional<float> wrap{};         ///< the width at which lines break, between words if they can
  std::optional<TextCursor> cursor{};  ///< draws the caret and the selection: give it `Seat::text_cursor()`
};

struct SpriteStyle {
  std::optional<Rect> source{};  ///< in the image's pixels. By default, all of it
  Color tint{};
  bool mirrored = false;  ///< left to right
  float turns = 0;        ///< clockwise, about the middle of the sprite's area
};

/// Scales a point, turns it clockwise about (0, 0), and then moves it by `offset`.
struct Transform {
  Vec2 offset{};
  float scale = 1;
  float turns = 0;

  bool operator==(const Transform&) const = default;
  [[nodiscard]] Vec2 apply(Vec2 point) const noexcept {
    const Vec2 axis = turns == 0 ? Vec2{scale, 0} : direction(turns) * scale;
    return offset + axis * point.x + Vec2{-axis.y, axis.x} * point.y;
  }
};

/// One line of text with no control characters, in the canvas's own units, for `Canvas::draw_placed_text`.
struct PlacedText {
  std::string_view line{};
  Vec2 top_left{};
  float size = 0;
  Color color{};
  std::optional<FontId> font{};
  float turns = 0;  ///< clockwise, about `top_left`
  std::optional<Rect> clip{};
  bool right_to_left = false;  ///< of the paragraph that the line is from
};

/// Where the letter that starts at `byte` of a line begins and ends, from the line's left end. In a script
/// that runs to the left, `to` is the smaller.
struct LetterPlace {
  std::size_t byte = 0;
  float from = 0;
  float to = 0;
};

namespace detail {

struct CanvasState {
  Transform transform;
  std::optional<Rect> clip;  // in the canvas's own units
  Blend blend = Blend::normal;
};

class [[nodiscard("name the guard, or it ends at once: const auto guard = canvas.clip(...)")]] CanvasGuard {
 public:
  CanvasGuard(CanvasState& state, const CanvasState& next) noexcept
      : state_(state), before_(std::exchange(state, next)) {}
  CanvasGuard(const CanvasGuard&) = delete;
  CanvasGuard& operator=(const CanvasGuard&) = delete;
  ~CanvasGuard() { state_ = before_; }

 private:
  CanvasState& state_;
  CanvasState before_;
};

}  // namespace detail

/// What scenes draw on, in the units of `Game::size`, with y down. Later drawing covers earlier.
/// The host has one. To draw with another library, implement the four pure virtual functions.
class Canvas {
 public:
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  [[nodiscard]] Vec2 size() const noexcept { return size_; }
  /// For `Smooth::at`.
  [[nodiscard]] Moment moment() const noexcept { return moment_; }
  /// Whose screen this is, for a camera or a cursor that each player has alone.
  [[nodiscard]] const Viewer& viewer() const noexcept { return viewer_; }

  /// For a loop of your own. `Simulation::draw` calls these three.
  void set_viewer(const Viewer& viewer) { viewer_ = viewer; }
  void set_size(Vec2 size) noexcept { size_ = size; }
  void set_moment(Moment moment) noexcept { moment_ = moment; }

  // Each of these four returns a guard, and applies to everything drawn while the guard lives. They nest.

  /// Draws in the camera's units, and only in its part of the canvas.
  detail::CanvasGuard view(const Camera& camera);
  detail::CanvasGuard transform(const Transform& inner) noexcept;
  /// Draws only within `area`. Under a rotation, it clips to the bounding box of the rotated area.
  detail::CanvasGuard clip(const Rect& area) noexcept;
  detail::CanvasGuard blend(Blend mode) noexcept { return {state_, {state_.transform, state_.clip, mode}}; }

  /// Covers the whole canvas, or the clip, whatever the transform. A translucent colour dims what is there.
  void fill(Color color);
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
  /// Draws an image. If `style.source` reaches beyond the image, that part of `area` stays empty.
  void sprite(ImageId image, const Rect& area, const SpriteStyle& style = {});

  /// The QR code of the viewer's invitation, with its white border, if there is one. `area` should be square.
  void invitation_qr(const Rect& area);

  /// UTF-8, whose top is at `position`. LF, CRLF and CR start a new line, a tab goes to the next multiple of
  /// twice the size, and other control characters are left out.
  void text(std::string_view lines, Vec2 position, const TextStyle& style = {});
  /// The size that `text` would cover: the width of its widest line, and 1.25 times `style.size` for each
  /// line.
  [[nodiscard]] Vec2 text_size(std::string_view lines, const TextStyle& style = {});
  /// The lines that `text` would draw, as parts of `lines`.
  [[nodiscard]] std::vector<std::string_view> text_lines(std::string_view lines, const TextStyle& style = {});

  /// One batch, with three indices to a triangle: the fast way to draw many things.
  void triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                 std::optional<ImageId> image = {});

  [[nodiscard]] virtual float text_width(std::string_view line, float size) = 0;
  [[nodiscard]] virtual Vec2 image_size(ImageId image) = 0;

 protected:
  Canvas() = default;

  /// For the call that is being drawn.
  [[nodiscard]] Blend blending() const noexcept { return state_.blend; }
  /// With this, a camera moves by whole pixels of the screen, so that still things keep their distances.
  void set_pixels_per_unit(float pixels) noexcept { pixels_per_unit_ = pixels; }

  virtual void draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                              std::optional<ImageId> image) = 0;
  virtual void draw_text(std::string_view line, Vec2 top_left, float size, Color color) = 0;

  // Override these if your library can do better.

  /// By default, cuts the triangles and passes what is left to `draw_triangles`.
  virtual void draw_clipped_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                                      std::optional<ImageId> image, const Rect& clip);
  /// By default, calls `draw_text`, and so ignores the font. Letters that a clip would cut are left out, and
  /// the letters of a rotated line follow the line but stay upright.
  virtual void draw_placed_text(const PlacedText& text);
  /// By default, `text_width`.
  [[nodiscard]] virtual float text_width_in(FontId font, std::string_view line, float size);
  /// For each byte, whether a line may start there. By default, after spaces and tabs.
  [[nodiscard]] virtual std::vector<bool> line_starts(std::string_view paragraph);
  [[nodiscard]] virtual bool reads_right_to_left(std::string_view /*paragraph*/) { return false; }
  /// By default, the letters stand from left to right, each after the width of those before it.
  [[nodiscard]] virtual std::vector<LetterPlace> letter_places(const PlacedText& text);
  /// Called where a caret has been drawn, with no `line`: the place for an input method's unfinished text.
  virtual void mark_caret(const PlacedText& /*caret*/) {}

 private:
  friend class detail::HashingCanvas;
  friend class detail::LastPicture;

  void emit_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                      std::optional<ImageId> image, const std::optional<Rect>& clip);
  float lay_out_line(std::string_view line, const TextStyle& style, std::optional<Vec2> draw_at,
                     bool right_to_left = false);
  [[nodiscard]] PlacedText placed(std::string_view line, Vec2 corner, const TextStyle& style,
                                  bool right_to_left) const;
  void draw_cursor(std::string_view line, TextCursor cursor, bool has_caret, Vec2 corner,
                   const TextStyle& style, bool right_to_left);
  void join_rows(int first, int second, int count, bool closed);
  void flush();

  Vec2 size_;
  Moment moment_;
  Viewer viewer_;
  float pixels_per_unit_ = 0;  // unknown
  detail::CanvasState state_;
  detail::LastPicture* recorder_ = nullptr;
  detail::HashingCanvas* hasher_ = nullptr;  // this canvas, if it is one
  std::vector<Vertex> transformed_;
  std::vector<Vec2> outline_;
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;
};

}  // namespace takt
