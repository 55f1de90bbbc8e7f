#include "takt/canvas.hpp"

#include <array>

#include "graphics/hashing_canvas.hpp"

// Every shape becomes triangles. A slanted or curved edge gets a rim that fades out, which smooths it
// without any help from the renderer.

namespace takt {
namespace {

constexpr std::array quad_indices{0, 1, 2, 0, 2, 3};

// As wide on the canvas at any zoom.
float rim_under(const Transform& transform) { return 0.7F / std::max(std::abs(transform.scale), 0.001F); }

int segments_for(float radius, const Transform& transform) {
  radius *= std::abs(transform.scale);
  return radius > 4 ? static_cast<int>(std::min(96.0F, 6 * std::sqrt(radius))) : 12;
}

std::array<Vec2, 4> corners_of(const Rect& area) {
  const float right = area.x + area.width;
  const float bottom = area.y + area.height;
  return {{{area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}}};
}

Vec2 perpendicular(Vec2 v) { return {v.y, -v.x}; }

// How far a sprite's edge moves when `pixels` of its source are cut off. An error of rounding, as from
// dividing a sheet into cells, moves nothing, so that neighbours still meet.
float overhang(float pixels, float area, float source) {
  return std::abs(pixels) < 0.01F || source == 0 ? 0 : pixels * area / source;
}

}  // namespace

void Canvas::fill(Color color) {
  if (hasher_) return hasher_->note("fill", color);
  const detail::CanvasGuard untransformed{state_, {{}, state_.clip, state_.blend}};
  rect({0, 0, size_.x, size_.y}, color);
}

void Canvas::rect(const Rect& area, Color color) {
  if (hasher_) return hasher_->note("rect", area, color);
  for (const Vec2 corner : corners_of(area)) vertices_.push_back({corner, color});
  indices_.assign(quad_indices.begin(), quad_indices.end());
  flush();
}

void Canvas::rounded_rect(const Rect& area, float radius, Color color) {
  if (hasher_) return hasher_->note("rounded_rect", area, radius, color);
  radius = std::min({radius, area.width / 2, area.height / 2});
  const int steps = segments_for(radius, state_.transform) / 4;
  outline_.clear();
  double turns = 0.5;
  for (const Vec2 pivot :
       corners_of({area.x + radius, area.y + radius, area.width - 2 * radius, area.height - 2 * radius})) {
    for (int step = 0; step <= steps; ++step)
      outline_.push_back(pivot + direction(turns + 0.25 * step / steps) * radius);
    turns += 0.25;
  }
  polygon(outline_, color);
}

void Canvas::circle(Vec2 center, float radius, Color color) {
  if (hasher_) return hasher_->note("circle", center, radius, color);
  const int count = segments_for(radius, state_.transform);
  outline_.clear();
  for (int step = 0; step < count; ++step)
    outline_.push_back(center + direction(1.0 * step / count) * radius);
  polygon(outline_, color);
}

void Canvas::ring(Vec2 center, float radius, float width, Color color, float turns) {
  if (hasher_) return hasher_->note("ring", center, radius, width, color, turns);
  const int count = segments_for(radius, state_.transform) + 1;
  const float rim = rim_under(state_.transform);
  const float half = std::max(0.0F, width - rim) / 2;
  for (const auto& [offset, opacity] :
       {std::pair{-half - rim, 0.0F}, {-half, 1.0F}, {half, 1.0F}, {half + rim, 0.0F}}) {
    for (int step = 0; step < count; ++step) {
      const Vec2 outwards = direction(static_cast<double>(turns) * step / (count - 1) - 0.25);
      vertices_.push_back({center + outwards * (radius + offset), color.faded(opacity)});
    }
  }
  for (int row = 0; row < 3; ++row) join_rows(row * count, (row + 1) * count, count, false);
  flush();
}

void Canvas::glow(Vec2 center, float radius, Color color) {
  if (hasher_) return hasher_->note("glow", center, radius, color);
  constexpr int count = 24;
  for (const auto& [reach, opacity] : {std::pair{0.0F, 1.0F}, {0.5F, 0.3F}, {1.0F, 0.0F}}) {
    for (int step = 0; step < count; ++step)
      vertices_.push_back({center + direction(1.0 * step / count) * radius * reach, color.faded(opacity)});
  }
  join_rows(0, count, count, true);
  join_rows(count, 2 * count, count, true);
  flush();
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color) {
  if (hasher_) return hasher_->note("line", from, to, width, color);
  const Vec2 side = perpendicular(normalized(to - from)) * (width / 2);
  polygon(std::array{from + side, to + side, to - side, from - side}, color);
}

void Canvas::polygon(std::span<const Vec2> corners, Color color) {
  if (hasher_) return hasher_->note("polygon", corners, color);
  const std::size_t size = corners.size();
  if (size < 3) return;
  const auto edge = [&](std::size_t from) { return corners[(from + 1) % size] - corners[from % size]; };
  float area = 0;
  for (std::size_t i = 0; i < size; ++i) area += dot(perpendicular(edge(i)), corners[i] - corners[0]);

  const float rim = rim_under(state_.transform);
  vertices_.resize(2 * size);
  for (std::size_t i = 0; i < size; ++i) {
    const Vec2 tangent = normalized(normalized(edge(i + size - 1)) + normalized(edge(i)));
    const Vec2 outwards = perpendicular(tangent) * std::copysign(rim / 2, area);
    vertices_[i] = {corners[i] - outwards, color};
    vertices_[size + i] = {corners[i] + outwards, color.faded(0)};
  }
  const auto count = static_cast<int>(size);
  for (int i = 2; i < count; ++i) indices_.insert(indices_.end(), {0, i - 1, i});
  join_rows(0, count, count, true);
  flush();
}

void Canvas::sprite(ImageId image, const Rect& area, const SpriteStyle& style) {
  if (hasher_)
    return hasher_->note("sprite", image, area, style.source, style.tint, int{style.mirrored}, style.turns);
  const Vec2 pixels = image_size(image);
  Rect source = style.source.value_or(Rect{0, 0, pixels.x, pixels.y});
  if (style.mirrored) source = {source.x + source.width, source.y, -source.width, source.height};

  const Transform turn{.offset = area.center(), .turns = style.turns};
  std::array<Vertex, 4> quad;
  std::ranges::transform(corners_of(area), corners_of(source), quad.begin(), [&](Vec2 corner, Vec2 pixel) {
    const Vec2 inside{std::clamp(pixel.x, 0.0F, pixels.x), std::clamp(pixel.y, 0.0F, pixels.y)};
    corner += {overhang(inside.x - pixel.x, area.width, source.width),
               overhang(inside.y - pixel.y, area.height, source.height)};
    return Vertex{style.turns == 0 ? corner : turn.apply(corner - turn.offset),
                  style.tint,
                  {inside.x / pixels.x, inside.y / pixels.y}};
  });
  triangles(quad, quad_indices, image);
}

void Canvas::join_rows(int first, int second, int count, bool closed) {
  for (int i = 0; i < (closed ? count : count - 1); ++i) {
    const int next = (i + 1) % count;
    indices_.insert(indices_.end(),
                    {first + i, first + next, second + next, first + i, second + next, second + i});
  }
}

void Canvas::flush() {
  triangles(vertices_, indices_);
  vertices_.clear();
  indices_.clear();
}

}  // namespace takt
