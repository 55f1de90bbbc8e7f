#pragma once

#include <array>
#include <span>
#include <vector>

#include "graphics/images.hpp"
#include "takt/canvas.hpp"

// What SDL's software renderer needs, to draw as a graphics card does.

namespace takt::host {

[[nodiscard]] bool is_upright_quad(std::span<const Vertex> corners);

/// Cuts an upright quad so that it stays one, which that renderer draws far better than triangles.
[[nodiscard]] std::array<Vertex, 4> cut_quad(std::span<const Vertex> corners, const Rect& area);

/// It multiplies a triangle's area by a place in the image, in 32 bits. This gives the corners of triangles
/// that are small enough for that, or none if these are. Only a few can be that large.
[[nodiscard]] std::vector<Vertex> split_if_large(std::span<const Vertex> vertices,
                                                 std::span<const int> indices, Vec2 image);

/// Whether the image's x changes along an upright edge.
[[nodiscard]] bool lies_on_its_side(std::span<const Vertex> corners, std::span<const int> indices);

/// As triangles, a mirrored image would lose a column. This draws a rectangle of whole pixels that is flipped
/// or lies on its side. False for any other corners.
[[nodiscard]] bool copy_if_flipped(SDL_Renderer* target, const Picture& image,
                                   std::span<const Vertex> corners);

}  // namespace takt::host
