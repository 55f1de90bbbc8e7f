// The sky, the tower from afar, and a level's tiles.
#include <cmath>

#include "tower/draw.hpp"

namespace tower {
namespace {

using takt::Canvas;
using takt::Color;
using takt::rgb;

// From 0 to 1, and always the same for the same two numbers.
float scatter(int one, int other) {
  return static_cast<float>(takt::Digest{}.add(one, other).value() % 1000) / 1000;
}

float wrapped(float value, float range) { return value - (std::floor(value / range) * range); }

void gradient(Canvas& canvas, float top, float bottom, Color above, Color below) {
  const std::array<takt::Vertex, 4> corners{
      {{{0, top}, above}, {{screen.x, top}, above}, {{screen.x, bottom}, below}, {{0, bottom}, below}}};
  canvas.triangles(corners, std::array{0, 1, 2, 0, 2, 3});
}

void draw_ridge(Canvas& canvas, float scroll, float base, float height, Color fill) {
  constexpr float step = 90;
  const auto top = [&](int peak) { return base - (height * scatter(peak, static_cast<int>(height))); };
  const auto first = static_cast<int>(std::floor(scroll / step));
  for (int peak = first; peak < first + 12; ++peak) {
    const float x = (static_cast<float>(peak) * step) - scroll;
    shape(canvas, {{x, top(peak)}, {x + step + 1, top(peak + 1)}, {x + step + 1, screen.y}, {x, screen.y}},
          fill);
  }
}

// The back wall of a level that is higher than wide, with windows to the sky.
void draw_wall(Canvas& canvas, int column, int row, Vec2 corner) {
  const bool window = column % 8 >= 3 && column % 8 <= 4 && row % 9 >= 2 && row % 9 <= 5;
  if (!window) {
    canvas.rect({corner.x, corner.y, tile, tile}, rgb(0x1b1837));
    if (scatter(column, row) < 0.3F) canvas.rect({corner.x + 3, corner.y + 8, 26, 12}, color::shadow);
  } else if (row % 9 == 2) {
    const Vec2 outer = corner + Vec2{column % 8 == 3 ? 0 : tile, 0};
    shape(canvas, {corner, corner + Vec2{tile, 0}, outer + Vec2{0, tile}}, rgb(0x1b1837));
  }
}

void draw_stone(Canvas& canvas, const Level& level, int column, int row, Vec2 corner) {
  const float luck = scatter(column, row);
  canvas.rect({corner.x, corner.y, tile, tile}, color::shadow);
  canvas.rect({corner.x + 1, corner.y + 1, 30, 14}, color::stone.faded(0.6F + (0.4F * luck)));
  canvas.rect({corner.x, corner.y + 17, 15, 14}, color::stone.faded(0.75F));
  canvas.rect({corner.x + 17, corner.y + 17, 15, 14}, color::stone.faded(0.75F));
  if (row == 0 || level.at(column, row - 1) == Kind::stone) return;
  canvas.rect({corner.x, corner.y, tile, 6}, color::moss);
  canvas.rect({corner.x + (luck * 22), corner.y + 6, 9, 4}, color::moss);
  canvas.rect({corner.x, corner.y, tile, 2}, color::mint);
  const Vec2 tuft = corner + Vec2{4 + (luck * 44), 0};
  if (luck < 0.5F) shape(canvas, {tuft, tuft + Vec2{4, -7}, tuft + Vec2{4, 0}}, color::moss);
}

void draw_tile(Canvas& canvas, const Level& level, int column, int row) {
  const Vec2 corner = middle_of(column, row) - Vec2{tile / 2, tile / 2};
  const auto [x, y] = corner;
  if (level.height() > level.width()) draw_wall(canvas, column, row, corner);
  switch (level.at(column, row)) {
    case Kind::stone: return draw_stone(canvas, level, column, row, corner);
    case Kind::plank:
      canvas.rect({x, y, tile, 9}, color::wood);
      canvas.rect({x, y, tile, 2}, color::gold.faded(0.6F));
      return canvas.rect({x + 30, y + 2, 2, 7}, color::shadow.faded(0.6F));
    case Kind::spikes:
      for (const float left : {x, x + 11, x + 22})
        shape(canvas, {{left, y + tile}, {left + 5, y + 10}, {left + 10, y + tile}}, color::mist);
      return;
    case Kind::ferry:
    case Kind::rail: return canvas.rect({x + 4, y + 5, 24, 2}, color::slate);
    case Kind::elevator:
    case Kind::chain: return canvas.rect({x + 15, y + 4, 2, 24}, color::slate);
    default: return;
  }
}

}  // namespace

void draw_sky(Canvas& canvas, Vec2 eye, double seconds) {
  gradient(canvas, 0, 280, color::night, rgb(0x47306e));
  gradient(canvas, 280, screen.y, rgb(0x47306e), rgb(0xf08a6c));
  for (int star = 0; star < 70; ++star) {
    const float x = wrapped((scatter(star, 1) * screen.x) - (eye.x * 0.02F), screen.x);
    const float twinkle = 0.55F + (0.35F * takt::sine((seconds * 0.4) + scatter(star, 3)));
    canvas.rect({x, scatter(star, 2) * 300, 2, 2}, color::cream.faded(twinkle));
  }
  canvas.glow({850, 120}, 120, color::mist.faded(0.3F));
  canvas.circle({850, 120}, 34, color::cream);
  canvas.circle({840, 112}, 7, color::mist.faded(0.4F));
  canvas.circle({862, 132}, 5, color::mist.faded(0.4F));
  for (int cloud = 0; cloud < 6; ++cloud) {
    const float drift = (eye.x * 0.08F) + (static_cast<float>(seconds) * 5);
    const Vec2 at{wrapped((static_cast<float>(cloud) * 215) - drift, 1290) - 260,
                  130 + (scatter(cloud, 5) * 190)};
    canvas.rounded_rect({at.x, at.y, 220, 16}, 8, color::mist.faded(0.1F));
    canvas.rounded_rect({at.x + 50, at.y - 16, 110, 16}, 8, color::mist.faded(0.1F));
  }
  draw_ridge(canvas, eye.x * 0.12F, 450 - (eye.y * 0.02F), 120, rgb(0x71467f));
  draw_ridge(canvas, eye.x * 0.25F, 500 - (eye.y * 0.04F), 90, rgb(0x4d3569));
  draw_ridge(canvas, eye.x * 0.45F, 545 - (eye.y * 0.06F), 60, rgb(0x2f2552));
}

void draw_vista(Canvas& canvas, float light) {
  const double seconds = static_cast<double>(canvas.moment().frame) / 60;
  const Vec2 lamp{720, 130};
  draw_sky(canvas, {static_cast<float>(seconds) * 12, 0}, seconds);
  const float reach = 900 * takt::sine((seconds / 9) + 0.5);
  const std::array<takt::Vertex, 3> beam{{{lamp, color::gold.faded(0.8F * light)},
                                          {lamp + Vec2{reach, -110}, color::gold.faded(0)},
                                          {lamp + Vec2{reach, 110}, color::gold.faded(0)}}};
  canvas.triangles(beam, std::array{0, 1, 2});

  shape(canvas, {{682, 165}, {758, 165}, {785, 480}, {655, 480}}, color::shadow);
  shape(canvas, {{738, 165}, {758, 165}, {785, 480}, {752, 480}}, color::stone);
  canvas.rect({692, 105, 56, 50}, color::stone);
  canvas.rect({692, 105, 56, 50}, color::gold.faded(light));
  for (const float x : {690.0F, 708.0F, 728.0F, 746.0F}) canvas.rect({x, 105, 4, 50}, color::night);
  shape(canvas, {{678, 106}, {720, 58}, {762, 106}}, color::night);
  canvas.rect({668, 153, 104, 14}, color::night);
  for (const float y : {210.0F, 290.0F, 370.0F})
    canvas.rounded_rect({708, y, 16, 30}, 8, color::gold.faded(0.15F + (0.8F * light)));
  canvas.glow(lamp, 150, color::gold.faded(0.7F * light));
  shape(canvas, {{520, 540}, {630, 468}, {820, 460}, {960, 510}, {960, 540}}, color::night);
  gradient(canvas, 420, screen.y, color::night.faded(0), color::night);
}

void draw_tiles(Canvas& canvas, const Stage& stage) {
  const Rect view = stage.camera.visible(canvas.moment());
  for (int row = cell_of(view.y); row <= cell_of(view.y + view.height); ++row)
    for (int column = cell_of(view.x); column <= cell_of(view.x + view.width); ++column)
      draw_tile(canvas, stage.level, column, row);
}

}  // namespace tower
