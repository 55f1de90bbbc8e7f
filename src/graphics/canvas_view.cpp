// Transforms and clips. Both are worked out here, so that they work on any canvas.

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/hashing_canvas.hpp"
#include "takt/camera.hpp"
#include "takt/canvas.hpp"
#include "takt/detail/graphics/last_picture.hpp"
#include "takt/error.hpp"

namespace takt {
namespace {

using detail::CanvasState;

CanvasState transformed(CanvasState state, const Transform& inner) {
  const Transform outer = state.transform;
  state.transform = {outer.apply(inner.offset), outer.scale * inner.scale, outer.turns + inner.turns};
  return state;
}

CanvasState clipped(CanvasState state, const Rect& area) {
  Vec2 low = state.transform.apply({area.x, area.y});
  Vec2 high = low;
  for (const Vec2 step : {Vec2{area.width, 0}, Vec2{0, area.height}, Vec2{area.width, area.height}}) {
    const Vec2 corner = state.transform.apply(Vec2{area.x, area.y} + step);
    low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
    high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
  }
  if (const std::optional<Rect>& outer = state.clip) {
    low = {std::max(low.x, outer->x), std::max(low.y, outer->y)};
    high = {std::min(high.x, outer->x + outer->width), std::min(high.y, outer->y + outer->height)};
  }
  state.clip = {low.x, low.y, std::max(0.0F, high.x - low.x), std::max(0.0F, high.y - low.y)};
  return state;
}

Vertex vertex_between(const Vertex& from, const Vertex& to, float part) {
  const auto channel = [&](std::uint8_t Color::* which) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(from.color.*which, to.color.*which, part)));
  };
  return {from.position + (to.position - from.position) * part,
          {channel(&Color::red), channel(&Color::green), channel(&Color::blue), channel(&Color::alpha)},
          from.uv + (to.uv - from.uv) * part};
}

// One step of Sutherland and Hodgman's method: keeps the part whose `axis` lies on `side` of `edge`.
void cut_polygon(std::vector<Vertex>& polygon, std::vector<Vertex>& spare, float Vec2::* axis, float edge,
                 float side) {
  const auto depth = [&](const Vertex& vertex) { return (vertex.position.*axis - edge) * side; };
  spare.clear();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vertex* in = &polygon[i];
    const Vertex* out = &polygon[(i + 1) % polygon.size()];
    if (depth(*in) >= 0) spare.push_back(*in);
    // Always from the inside out, so that two triangles get the same point on the edge that they share.
    if (depth(*in) < 0) std::swap(in, out);
    if (depth(*in) > 0 && depth(*out) < 0) {
      spare.push_back(vertex_between(*in, *out, depth(*in) / (depth(*in) - depth(*out))));
      spare.back().position.*axis = edge;
    }
  }
  polygon.swap(spare);
}

}  // namespace

detail::CanvasGuard Canvas::view(const Camera& camera) {
  if (hasher_ && hasher_->leaves_cameras_out()) return {state_, state_};
  const bool fills = state_.transform == Transform{} && camera.area() == Rect{0, 0, size_.x, size_.y};
  CanvasState next = transformed(fills ? state_ : clipped(state_, camera.area()), camera.transform(moment_));
  if (Vec2& offset = next.transform.offset; pixels_per_unit_ > 0)
    offset = Vec2{std::round(offset.x * pixels_per_unit_), std::round(offset.y * pixels_per_unit_)} /
             pixels_per_unit_;
  return {state_, next};
}

detail::CanvasGuard Canvas::transform(const Transform& inner) noexcept {
  return {state_, transformed(state_, inner)};
}

detail::CanvasGuard Canvas::clip(const Rect& area) noexcept { return {state_, clipped(state_, area)}; }

void Canvas::triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                       std::optional<ImageId> image) {
  const auto is_vertex = [&](int index) { return index >= 0 && std::cmp_less(index, vertices.size()); };
  if (indices.size() % 3 != 0 || !std::ranges::all_of(indices, is_vertex))
    detail::fail("Bad triangles: give three indices for each, all below the number of vertices.");
  if (hasher_) return hasher_->note("triangles", vertices, indices, image);
  if (state_.transform != Transform{}) {
    const Vec2 offset = state_.transform.offset;
    const Vec2 axis = Transform{{}, state_.transform.scale, state_.transform.turns}.apply({1, 0});
    transformed_.assign(vertices.begin(), vertices.end());
    for (Vertex& vertex : transformed_)
      vertex.position = offset + axis * vertex.position.x + Vec2{-axis.y, axis.x} * vertex.position.y;
    vertices = transformed_;
  }
  if (recorder_) recorder_->add(vertices, indices, image, state_);
  emit_triangles(vertices, indices, image, state_.clip);
}

void Canvas::emit_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                            std::optional<ImageId> image, const std::optional<Rect>& clip) {
  if (!clip) {
    draw_triangles(vertices, indices, image);
  } else if (clip->width > 0 && clip->height > 0) {
    draw_clipped_triangles(vertices, indices, image, *clip);
  }
}

void Canvas::draw_clipped_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                                    std::optional<ImageId> image, const Rect& clip) {
  const auto inside = [&](const Vertex& vertex) { return clip.contains(vertex.position); };
  const auto finite = [](const Vertex& vertex) {
    return std::isfinite(vertex.position.x + vertex.position.y);
  };
  if (std::ranges::all_of(vertices, inside)) return draw_triangles(vertices, indices, image);

  std::vector<Vertex> kept;
  std::vector<int> order;
  std::vector<Vertex> polygon;
  std::vector<Vertex> spare;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    polygon.clear();
    for (const int index : indices.subspan(first, 3))
      polygon.push_back(vertices[static_cast<std::size_t>(index)]);
    if (!std::ranges::all_of(polygon, finite)) continue;
    if (!std::ranges::all_of(polygon, inside)) {
      cut_polygon(polygon, spare, &Vec2::x, clip.x, 1);
      cut_polygon(polygon, spare, &Vec2::x, clip.x + clip.width, -1);
      cut_polygon(polygon, spare, &Vec2::y, clip.y, 1);
      cut_polygon(polygon, spare, &Vec2::y, clip.y + clip.height, -1);
    }
    const auto base = static_cast<int>(kept.size());
    for (int i = 2; std::cmp_less(i, polygon.size()); ++i)
      order.insert(order.end(), {base, base + i - 1, base + i});
    kept.insert(kept.end(), polygon.begin(), polygon.end());
  }
  if (!order.empty()) draw_triangles(kept, order, image);
}

}  // namespace takt
