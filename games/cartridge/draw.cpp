#include <algorithm>
#include <cmath>
#include <string>

#include "cartridge/state.hpp"

namespace cartridge {
namespace {

using takt::Canvas;
using takt::Color;
using takt::rgb;

constexpr float pixel = 6;
constexpr Color ink = rgb(0x141226);
constexpr Color cream = rgb(0xfff1d6);
constexpr Color gold = rgb(0xffc94d);
constexpr Color dull = rgb(0x9490c0);
constexpr std::array petals{rgb(0xff6b8e), rgb(0xffa552), rgb(0xffe66b), rgb(0x6bf0a8), rgb(0x6bc8ff)};

// The tiles of sprites.png, each 8 pixels square.
enum class Tile { robot, owl, moth, moth_flapping, snail, flower };

void block(Canvas& canvas, float x, float y, float width, float height, Color color) {
  canvas.rect({std::round(x) * pixel, std::round(y) * pixel, width * pixel, height * pixel}, color);
}

void draw_tile(Canvas& canvas, Tile tile, Vec2 center, float zoom = 1, bool mirrored = false,
               Color tint = {}) {
  const takt::Rect area =
      takt::Rect::around(Vec2{std::round(center.x), std::round(center.y)} * pixel, Vec2{8, 8} * pixel * zoom);
  canvas.sprite(
      sprites, area,
      {.source = takt::Rect{8 * static_cast<float>(tile), 0, 8, 8}, .tint = tint, .mirrored = mirrored});
}

void draw_backdrop(Canvas& canvas) {
  canvas.fill(rgb(0x221d47));
  block(canvas, 0, 34, 160, 32, rgb(0x2c2557));
  for (int star = 0; star < 40; ++star)
    block(canvas, static_cast<float>(star * 67 % 160), static_cast<float>(star * star * 7 % 37), 1, 1,
          dull.faded(0.6F));
  for (int column = 0; column < 80; ++column) {
    const float height = std::round(9 + (4 * takt::sine(column / 31.0)) + (2 * takt::sine(column / 9.0)));
    block(canvas, static_cast<float>(2 * column), ground - height, 2, height, rgb(0x24405a));
  }
  block(canvas, 0, 45, 160, 1, rgb(0x3f7d5a));  // the snails' vine
  block(canvas, 0, ground, 160, 2, rgb(0x4fb86b));
  block(canvas, 0, ground + 2, 160, 22, rgb(0x3a2a3a));
}

void draw_instrument(Canvas& canvas, const Console& console) {
  for (std::size_t key = 0; key < keys.size(); ++key) {
    const bool on = console.sounding[key];
    const Vec2 place{48 + (16 * static_cast<float>(key)), on ? 74.0F : 76.0F};
    if (on) canvas.glow(place * pixel, 70, petals[key].faded(0.6F));
    draw_tile(canvas, Tile::flower, place, 1, false, petals[key].faded(on ? 1 : 0.55F));
    canvas.text(std::string_view{"ZXCVB"}.substr(key, 1), {place.x * pixel, 490},
                {22, on ? cream : dull, takt::Align::center});
  }
}

void draw_box(Canvas& canvas, const TextBox& box) {
  block(canvas, 6, 69, 148, 19, cream);
  block(canvas, 7, 70, 146, 17, ink);
  canvas.text(box.text.substr(0, box.typed), {64, 432}, {28, cream});
  if (box.more) canvas.polygon(std::array<Vec2, 3>{{{868, 488}, {896, 488}, {882, 506}}}, gold);
  if (box.typed < box.text.size()) return;
  for (std::size_t i = 0; i < box.options.size() && !box.options[i].empty(); ++i) {
    const std::string line = (i == box.chosen ? "> " : "   ") + std::string{box.options[i]};
    canvas.text(line, {120 + (300 * static_cast<float>(i)), 478}, {26, i == box.chosen ? gold : dull});
  }
}

}  // namespace

void Puff::draw(Canvas& canvas) const {
  for (int spark = 0; spark < 8; ++spark) {
    const Vec2 place = position + takt::direction(spark / 8.0) * (2 + (7 * age));
    block(canvas, place.x, place.y, 1, 1, gold.faded(1.3F - age));
  }
}

void draw(const Console& console, Canvas& canvas, std::string_view hint) {
  draw_backdrop(canvas);
  draw_tile(canvas, Tile::owl, {100, console.owl}, 2);
  draw_tile(canvas, Tile::robot, {console.robot, ground - 4});
  for (const Pest& pest : console.pests) {
    const Tile moth = static_cast<int>(pest.position.x) / 3 % 2 == 0 ? Tile::moth : Tile::moth_flapping;
    draw_tile(canvas, pest.period == 2 ? moth : Tile::snail,
              pest.position - Vec2{0, pest.hopping ? 2.0F : 0.0F}, 1, pest.heading < 0);
  }
  const float size = console.big_seeds ? 4 : 2;
  if (console.seed) block(canvas, console.seed->x - (size / 2), console.seed->y, size, size, gold);
  console.puffs.draw(canvas);

  if (console.armed) draw_instrument(canvas, console);
  if (console.box) draw_box(canvas, *console.box);
  if (console.wave > 0)
    canvas.text("Wave " + std::to_string(std::min(console.wave, 3)) + " of 3", {14, 8}, {18, gold});
  canvas.text(hint, {946, 10}, {15, dull, takt::Align::right});
}

}  // namespace cartridge
