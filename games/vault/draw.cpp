#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "vault/state.hpp"

namespace vault {
namespace {

using takt::Align;
using takt::Canvas;
using takt::Color;
using takt::rgb;

constexpr Color night = rgb(0x0b0d16);
constexpr Color stone = rgb(0x454c6e);
constexpr Color dull = rgb(0x7d86ab);
constexpr Color gold = rgb(0xffc94d);
constexpr Color mint = rgb(0x5cf2b0);
constexpr Color ice = rgb(0x7fdcff);
constexpr Color ember = rgb(0xff5a2b);

struct Sign {
  std::string_view title;
  std::string_view hint;
  Color floor;
};

constexpr std::array<Sign, rooms.size()> signs{{
    {"The gatehouse", "Set the three levers as the lamps above them show, then pull the red master lever.",
     rgb(0x20263c)},
    {"The lock", "Tread on the sun, then the moon, then the star.", rgb(0x28223f)},
    {"The twins", "Pull both levers within ten seconds.", rgb(0x1c2c3a)},
    {"The roost", "The door opens for four. Lever on wakes a wisp, and lever off sets it free.",
     rgb(0x1b2f31)},
    {"The furnace", "Cross inside the wisps' circles, then stand on the button for one second.",
     rgb(0x30202a)},
    {"The treasury", "Take the gem.", rgb(0x332b22)},
}};

void draw_flame(Canvas& canvas, Vec2 base, double time) {
  const double seed = base.x * 0.0137 + base.y * 0.0291;
  const float height = 15 + 6 * takt::sine(time * 1.7 + seed);
  const float sway = 4 * takt::sine(time * 1.1 + 3 * seed);
  for (const auto& [size, color] : {std::pair{1.0F, ember}, {0.55F, gold}}) {
    const auto point = [&, scale = size](float x, float y) {
      return base + Vec2{0, 11} + Vec2{x, y} * scale;
    };
    canvas.polygon(
        std::array{point(-5, 0), point(-8, -7), point(sway, -7 - height), point(8, -7), point(5, 0)}, color);
  }
}

void draw_tiles(Canvas& canvas, double time) {
  canvas.rect(tiles(0, 0, 32, 16), rgb(0x1a1d2e));
  for (std::size_t room = 0; room < rooms.size(); ++room) canvas.rect(rooms[room], signs[room].floor);
  for (int index = 0; index < 32 * 16; ++index) {
    const int column = index % 32;
    const int row = index / 32;
    const Vec2 center = at(static_cast<float>(column), static_cast<float>(row));
    const Rect area = Rect::around(center, {tile, tile});
    const char kind = tile_at(center);
    if (kind == '#') {
      canvas.rect(area, stone);
      if (tile_at(center + Vec2{0, tile}) != '#') canvas.rect({area.x, area.y + 20, tile, 10}, rgb(0x2e334d));
    } else if (kind == '^') {
      canvas.rect(area, rgb(0x5a1d1a));
      draw_flame(canvas, center, time);
    } else if (kind == ':') {
      canvas.rect(area, rgb(0x101c22));
    } else if ((row + column) % 2 == 0) {
      canvas.rect(area, Color{}.faded(0.03F));
    }
  }
}

void draw_lever(Canvas& canvas, const Lever& lever, Color knob, const Hero& hero) {
  const Vec2 pivot = lever.position + Vec2{0, 8};
  const Vec2 tip = pivot + Vec2{lever.on.get() ? 11.0F : -11.0F, -19};
  if (near(hero.position.get(), lever.position, arms_reach))
    canvas.ring(lever.position, 23, 1.5F, Color{}.faded(0.5F));
  if (lever.on.get()) canvas.glow(tip, 26, knob.faded(0.6F));
  canvas.line(pivot, tip, 4, rgb(0xc4cae4));
  canvas.rounded_rect(Rect::around(pivot + Vec2{0, 2}, {24, 10}), 4, stone);
  canvas.circle(tip, 6, lever.on.get() ? knob : dull);
}

void draw_door(Canvas& canvas, const Door& door) {
  const bool upright = tile_at(door.position + Vec2{0, tile}) == '#';
  const Vec2 along = upright ? Vec2{0, tile / 2} : Vec2{tile / 2, 0};
  canvas.glow(door.position, 38, (door.open.get() ? mint : ember).faded(0.3F));
  for (const Vec2 jamb : {along, -along})
    canvas.line(door.position + jamb, door.position + jamb * (0.04F + 0.8F * door.gap), 12,
                door.open.get() ? mint : rgb(0xd9824a));
}

void draw_star(Canvas& canvas, Vec2 center, int points, float reach, float waist, Color color) {
  for (int point = 0; point < points; ++point) {
    const auto ray = [&](double offset, float size) {
      return center + takt::direction((point + offset) / points - 0.25) * size;
    };
    canvas.polygon(std::array{ray(0.5, -1), ray(-0.5, waist), ray(0, reach), ray(0.5, waist)}, color);
  }
  canvas.circle(center, waist, color);
}

void draw_gatehouse(Canvas& canvas, const Gatehouse& room) {
  for (bool lit = true; const Lever& lever : room.levers) {
    const Vec2 lamp{lever.position.x, 15};
    if (lit) canvas.glow(lamp, 28, gold.faded(0.6F));
    canvas.circle(lamp, 7, std::exchange(lit, !lit) ? gold : night);
  }
  canvas.ring(room.master.position, 19, 3, ember);
}

void draw_lock(Canvas& canvas, const Lock& lock) {
  constexpr Color slab = rgb(0x3a3560);
  const auto plate = [&](const Plate& which, int stage) {
    if (lock.stage >= stage) canvas.glow(which.position, 48, gold.faded(0.5F));
    canvas.circle(which.position, which.down.get() ? 18 : plate_radius, slab);
    canvas.circle(at(13.5F + static_cast<float>(stage), 0), 6, lock.stage >= stage ? gold : night);
    return lock.stage >= stage ? gold : rgb(0xb9b4e0);
  };
  draw_star(canvas, lock.sun.position, 10, 15, 9, plate(lock.sun, 1));
  canvas.circle(lock.moon.position, 12, plate(lock.moon, 2));
  canvas.circle(lock.moon.position + Vec2{6, -3}, 10, slab);
  draw_star(canvas, lock.star.position, 5, 15, 6, plate(lock.star, 3));
}

void draw_twins(Canvas& canvas, const Twins& room) {
  if (room.time_left <= 0) return;
  for (const Lever* lever : {&room.west, &room.east})
    canvas.ring(lever->position, 28, 4, gold, room.time_left / 10);
  canvas.text(std::to_string(static_cast<int>(std::ceil(room.time_left))), {at(26, 0).x, 2},
              {20, gold, Align::center});
}

void draw_roost(Canvas& canvas, const Roost& room, double time) {
  for (int bar = 0; bar < 12; ++bar)
    canvas.rect({29 * tile - 2, 9 * tile + 4 + 15 * static_cast<float>(bar), 4, 7}, dull);
  canvas.text(std::to_string(room.census.inside.get()) + " / 4", at(25.5F, 9.6F),
              {30, mint.faded(0.55F), Align::center});
  for (const Wisp& wisp : room.wisps) {
    const Vec2 place = wisp.position.at(canvas.moment());
    if (wisp.warding) {
      canvas.circle(place, ward_radius, rgb(0x1b5f8f).faded(0.6F));
      canvas.ring(place, ward_radius, 2, ice);
    }
    if (wisp.awake) canvas.glow(place, 30 + 4 * takt::sine(time), ice.faded(0.8F));
    canvas.circle(place, 6, wisp.awake ? rgb(0xeafaff) : rgb(0x35506a));
  }
}

void draw_furnace(Canvas& canvas, const Furnace& room) {
  canvas.circle(room.button.position, plate_radius, stone);
  canvas.circle(room.button.position, room.button.down.get() ? 11 : 14,
                room.button.down.get() ? gold : ember);
  if (room.charge > 0) canvas.ring(room.button.position, 24, 4, gold, room.charge);
}

void draw_treasury(Canvas& canvas, const Treasury& room, double time) {
  for (int coin = 0; coin < 70; ++coin) {
    const Vec2 place =
        room.gem + takt::direction(coin * 0.381966) * (40 + 5.2F * std::sqrt(static_cast<float>(coin)));
    canvas.circle(place, 4, gold.faded(0.55F + 0.35F * takt::sine(time / 2 + coin * 0.27)));
  }
  canvas.circle(room.gem, 22, stone);
  if (room.won.get()) return;
  const auto point = [&](float x, float y) { return room.gem + Vec2{x, y - 4 + 3 * takt::sine(time / 2)}; };
  canvas.glow(point(0, 0), 70, rgb(0xff6bd6).faded(0.6F));
  canvas.polygon(std::array{point(-16, -4), point(-9, -13), point(9, -13), point(16, -4), point(0, 16)},
                 rgb(0xf04fc0));
  canvas.polygon(std::array{point(-7, -4), point(0, -13), point(7, -4), point(0, 16)}, rgb(0xffb8ec));
}

void draw_hero(Canvas& canvas, const Hero& hero) {
  const Vec2 place = hero.position.at(canvas.moment());
  canvas.glow(place, 90, rgb(0xfff0c8).faded(0.2F));
  canvas.circle(place + Vec2{0, 3}, 11, night.faded(0.5F));
  canvas.circle(place, 11, rgb(0xfff4e0));
  if (hero.heat > 0) canvas.circle(place, 11, ember.faded(static_cast<float>(hero.heat) / deadly_heat));
  for (const float side : {-4.0F, 4.0F}) canvas.circle(place + hero.facing * 3.5F + Vec2{side, -1}, 2, night);
}

void draw_words(Canvas& canvas, const Vault& vault) {
  const Sign& sign = signs[static_cast<std::size_t>(vault.hero.room)];
  canvas.text(sign.title, {18, 486}, {18, gold});
  canvas.text(sign.hint, {18, 512}, {15, rgb(0xdfe4f7)});
  canvas.text("Arrows walk    Space pulls a lever    Backspace rewinds", {942, 490},
              {12, dull, Align::right});
  if (!vault.treasury.won.get()) return;

  canvas.rounded_rect(Rect::around({480, 130}, {520, 140}), 14, night.faded(0.9F));
  canvas.text("The gem is yours", {480, 82}, {40, gold, Align::center});
  canvas.text("in " + std::to_string(std::lround(vault.seconds)) + " seconds. Space plays again.", {480, 146},
              {18, {}, Align::center});
}

}  // namespace

void draw(const Vault& vault, Canvas& canvas) {
  canvas.fill(night);
  draw_tiles(canvas, vault.seconds);
  draw_gatehouse(canvas, vault.gatehouse);
  draw_lock(canvas, vault.lock);
  draw_twins(canvas, vault.twins);
  draw_furnace(canvas, vault.furnace);
  draw_treasury(canvas, vault.treasury, vault.seconds);
  for (const Door* door : doors_of(vault)) draw_door(canvas, *door);
  for (const Lever* lever : levers_of(vault))
    draw_lever(canvas, *lever, lever == &vault.gatehouse.master ? ember : gold, vault.hero);
  draw_roost(canvas, vault.roost, vault.seconds);
  draw_hero(canvas, vault.hero);
  draw_words(canvas, vault);
}

}  // namespace vault
