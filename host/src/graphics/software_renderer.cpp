#include "graphics/software_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takt/tween.hpp"

namespace takt::host {

bool is_upright_quad(std::span<const Vertex> corners) {
  return corners.size() == 4 && corners[0].position.y == corners[1].position.y &&
         corners[1].position.x == corners[2].position.x && corners[2].position.y == corners[3].position.y &&
         corners[3].position.x == corners[0].position.x;
}

std::array<Vertex, 4> cut_quad(std::span<const Vertex> corners, const Rect& area) {
  const Vertex& first = corners[0];
  const Vec2 extent = corners[2].position - first.position;
  std::array<Vertex, 4> cut;
  std::ranges::transform(corners, cut.begin(), [&](Vertex corner) {
    corner.position = {std::max(area.x, std::min(corner.position.x, area.x + area.width)),
                       std::max(area.y, std::min(corner.position.y, area.y + area.height))};
    const Vec2 offset = corner.position - first.position;
    corner.uv = first.uv + (corners[1].uv - first.uv) * (offset.x / extent.x) +
                (corners[3].uv - first.uv) * (offset.y / extent.y);
    return corner;
  });
  return cut;
}

std::vector<Vertex> split_if_large(std::span<const Vertex> vertices, std::span<const int> indices,
                                   Vec2 image) {
  if (indices.size() > 96 || indices.size() % 3 != 0 || is_upright_quad(vertices)) return {};
  std::vector<Vertex> corners;
  for (const int index : indices) {
    if (index < 0 || std::cmp_greater_equal(index, vertices.size())) return {};
    corners.push_back(vertices[static_cast<std::size_t>(index)]);
  }
  float load = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Vec2 a = corners[i + 1].position - corners[i].position;
    const Vec2 b = corners[i + 2].position - corners[i].position;
    load = std::max(load, std::abs(a.x * b.y - a.y * b.x) * std::max(image.x, image.y));
  }
  constexpr float most = 0x1p28F;
  if (load < most) return {};

  const auto middle = [](const Vertex& a, const Vertex& b) {
    return Vertex{(a.position + b.position) / 2, detail::between(a.color, b.color, 0.5F), (a.uv + b.uv) / 2};
  };
  while (load >= most) {
    const std::vector<Vertex> large = std::exchange(corners, {});
    for (std::size_t i = 0; i < large.size(); i += 3) {
      const Vertex ab = middle(large[i], large[i + 1]);
      const Vertex bc = middle(large[i + 1], large[i + 2]);
      const Vertex ca = middle(large[i + 2], large[i]);
      corners.insert(corners.end(),
                     {large[i], ab, ca, ab, large[i + 1], bc, ca, bc, large[i + 2], ab, bc, ca});
    }
    load /= 4;
  }
  return corners;
}

bool lies_on_its_side(std::span<const Vertex> corners, std::span<const int> indices) {
  for (std::size_t at = 0; at < indices.size(); ++at) {
    const Vertex& from = corners[static_cast<std::size_t>(indices[at])];
    const Vertex& to = corners[static_cast<std::size_t>(indices[at % 3 == 2 ? at - 2 : at + 1])];
    if (from.position.x == to.position.x && from.uv.x != to.uv.x) return true;
  }
  return false;
}

bool copy_if_flipped(SDL_Renderer* target, const Picture& image, std::span<const Vertex> corners) {
  if (corners.size() != 4) return false;
  std::array<Vertex, 4> sorted{corners[0], corners[1], corners[2], corners[3]};
  std::ranges::sort(sorted, {}, [](const Vertex& one) { return std::pair{one.position.y, one.position.x}; });
  const auto& [first, right, below, last] = sorted;
  const auto like_first = [&](const Vertex& one) { return one.color == sorted[0].color; };
  if (!is_upright_quad(std::array{first, right, last, below}) || !std::ranges::all_of(sorted, like_first))
    return false;
  const bool sideways = right.uv.x == first.uv.x;
  if (right.uv != (sideways ? Vec2{first.uv.x, last.uv.y} : Vec2{last.uv.x, first.uv.y}) ||
      below.uv != (sideways ? Vec2{last.uv.x, first.uv.y} : Vec2{first.uv.x, last.uv.y}))
    return false;
  const int flip = (last.uv.x < first.uv.x ? SDL_FLIP_HORIZONTAL : 0) |
                   ((last.uv.y < first.uv.y) != sideways ? SDL_FLIP_VERTICAL : 0);
  const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
  const SDL_Rect from{whole(std::min(first.uv.x, last.uv.x) * image.size.x),
                      whole(std::min(first.uv.y, last.uv.y) * image.size.y),
                      whole(std::abs(last.uv.x - first.uv.x) * image.size.x),
                      whole(std::abs(last.uv.y - first.uv.y) * image.size.y)};
  const Vec2 size = last.position - first.position;
  // It goes through a surface of that size, also where that lies outside the picture.
  if ((flip == 0 && !sideways) || SDL_RectEmpty(&from) || size.x * size.y > 0x1p22F) return false;

  const SDL_FRect to = sideways ? SDL_FRect{right.position.x, right.position.y, size.y, size.x}
                                : SDL_FRect{first.position.x, first.position.y, size.x, size.y};
  const SDL_FPoint pivot{};
  SDL_Texture* texture = image.texture.get();
  SDL_SetTextureColorMod(texture, first.color.red, first.color.green, first.color.blue);
  SDL_SetTextureAlphaMod(texture, first.color.alpha);
  const int status = SDL_RenderCopyExF(target, texture, &from, &to, sideways ? 90 : 0, &pivot,
                                       static_cast<SDL_RendererFlip>(flip));
  SDL_SetTextureColorMod(texture, 255, 255, 255);
  SDL_SetTextureAlphaMod(texture, 255);
  return status == 0;
}

}  // namespace takt::host
