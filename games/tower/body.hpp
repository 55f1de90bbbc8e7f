#pragma once

#include "takt/smooth.hpp"
#include "tower/level.hpp"

namespace tower {

struct Body {
  takt::Smooth<Vec2> position{};  // of its middle
  Vec2 size{24, 24};
  Vec2 velocity{};
  float facing = -1;

  [[nodiscard]] Vec2 at() const { return position.get(); }
  [[nodiscard]] Rect box() const { return Rect::around(at(), size); }
  [[nodiscard]] float feet() const { return at().y + (size.y / 2); }
  [[nodiscard]] bool touches(const Body& other) const { return box().overlaps(other.box()); }
  void move(Vec2 step) { position.set(at() + step); }
  void face(Vec2 point) { facing = point.x < at().x ? -1 : 1; }
};

/// Moves by less than a tile, as far as stone allows, and planks from above. True if it is stopped by a
/// floor.
bool slide(Body& body, Vec2 step, const Level& level);

}  // namespace tower
