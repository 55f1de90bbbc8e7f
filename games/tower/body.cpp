// How a body meets the level's tiles.
#include "tower/body.hpp"

namespace tower {
namespace {

constexpr float skin = 0.05F;  // so that a body is not inside the tile that it touches

bool meets(const Level& level, Kind kind, Vec2 from, Vec2 to) {
  return level.at(from) == kind || level.at(to) == kind;
}

// The side of the tile at `coordinate` that one meets when going in `direction`.
float near_side(float coordinate, float direction) {
  return static_cast<float>(cell_of(coordinate) + (direction > 0 ? 0 : 1)) * tile;
}

}  // namespace

bool slide(Body& body, Vec2 step, const Level& level) {
  const Vec2 half = body.size / 2;
  const Vec2 inner = half - Vec2{skin, skin};
  const Vec2 ahead{step.x > 0 ? half.x : -half.x, step.y > 0 ? half.y : -half.y};
  Vec2 to = body.at() + Vec2{step.x, 0};

  const float front = to.x + ahead.x;
  if (step.x != 0 && meets(level, Kind::stone, {front, to.y - inner.y}, {front, to.y + inner.y})) {
    to.x = near_side(front, step.x) - ahead.x;
    body.velocity.x = 0;
  }

  to.y += step.y;
  const float edge = to.y + ahead.y;
  const Vec2 left{to.x - inner.x, edge};
  const Vec2 right{to.x + inner.x, edge};
  const bool from_above = step.y > 0 && body.feet() <= near_side(edge, 1) + skin;
  const bool stopped = (step.y != 0 && meets(level, Kind::stone, left, right)) ||
                       (from_above && meets(level, Kind::plank, left, right));
  if (stopped) {
    to.y = near_side(edge, step.y) - ahead.y;
    body.velocity.y = 0;
  }
  body.position.set(to);
  return stopped && step.y > 0;
}

}  // namespace tower
