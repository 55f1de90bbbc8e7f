#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "swarm/field.hpp"

namespace swarm {
namespace {

using takt::Align;
using takt::Canvas;
using takt::Color;
using takt::rgb;

constexpr Color night = rgb(0x090a16);
constexpr Color mint = rgb(0x5cf2b0);
constexpr Color dull = rgb(0x8a94b8);
constexpr std::array hues{rgb(0xff6b9e), rgb(0xffb347), rgb(0xc08cff), rgb(0xa8ecff)};

// A thousand diamonds to a batch. `lag` is how many seconds the picture is behind the logic.
void draw_bullets(Canvas& canvas, std::span<const Bullet> bullets, float lag) {
  constexpr std::size_t batch = 1000;
  static constexpr auto indices = [] {
    std::array<int, 6 * batch> all{};
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = static_cast<int>(i / 6 * 4) + std::array{0, 1, 2, 0, 2, 3}[i % 6];
    return all;
  }();
  std::array<takt::Vertex, 4 * batch> vertices;
  while (!bullets.empty()) {
    const std::size_t count = std::min(batch, bullets.size());
    for (auto* vertex = vertices.data(); const Bullet& bullet : bullets.first(count)) {
      const Vec2 place = bullet.position - bullet.velocity * lag;
      const float size = bullet.hue == Hue::ice ? 4 : 2;
      for (const Vec2 corner : {Vec2{size, 0}, {0, size}, {-size, 0}, {0, -size}})
        *vertex++ = {place + corner, hues[static_cast<std::size_t>(bullet.hue)]};
    }
    canvas.triangles(std::span{vertices}.first(4 * count), std::span{indices}.first(6 * count));
    bullets = bullets.subspan(count);
  }
}

void draw_gem(Canvas& canvas, Vec2 center, float radius, double turn, Color color) {
  std::array<Vec2, 6> corners;
  for (Vec2& corner : corners) corner = center + takt::direction(turn += 1.0 / 6) * radius;
  canvas.polygon(corners, color);
}

void draw_boss(Canvas& canvas, const Field& field, float time) {
  const Boss& boss = field.boss;
  if (boss.phase == 3 && boss.health == 0 && field.banner != "Storm") return;
  const Vec2 place = boss.position.at(canvas.moment());
  const Color color = boss.stunned ? dull : hues[static_cast<std::size_t>(std::max(boss.phase - 1, 0))];
  canvas.glow(place, 110 + (90 * boss.charge), color.faded(0.45F));
  draw_gem(canvas, place, boss_radius + 4, time / 9, color);
  draw_gem(canvas, place, boss_radius - 6, -time / 6, night);
  canvas.circle(place + normalized(field.ship.position.get() - place) * 7, 10, boss.stunned ? dull : Color{});
  if (boss.charge > 0) {
    canvas.ring(place, 56, 6, hues[3], boss.charge);
    canvas.text("Shoot it now!", place - Vec2{0, 90}, {16, {}, Align::center});
  }
  for (const Minion& minion : field.minions) {
    draw_gem(canvas, minion.position.at(canvas.moment()), 14, time, hues[3]);
    canvas.circle(minion.position.at(canvas.moment()), 6, night);
  }
}

void draw_ship(Canvas& canvas, const Ship& ship) {
  if (ship.hull == 0) return;
  const Vec2 place = ship.position.at(canvas.moment());
  const Vec2 side{-ship.aim.y, ship.aim.x};
  canvas.glow(place, 34, mint.faded(0.45F));
  canvas.polygon(
      std::array{place + ship.aim * 14, place - ship.aim * 8 + side * 9, place - ship.aim * 8 - side * 9},
      mint.faded(ship.shielded ? 0.3F : 1));
  canvas.circle(place, 3.5F, {});  // only this can be hit
}

void draw_status(Canvas& canvas, const Field& field) {
  canvas.rect({0, 0, screen.width, 30}, night.faded(0.8F));
  for (int i = 0; i < full_hull; ++i)
    draw_gem(canvas, {20 + (20 * static_cast<float>(i)), 15}, 8, 0.25,
             mint.faded(i < field.ship.hull ? 1 : 0.15F));
  canvas.text(std::to_string(field.ship.crystals % 10) + "/10 crystals mend", {140, 7}, {13, dull});
  for (int phase = 1; phase <= 3; ++phase) {
    const float part = phase == field.boss.phase ? static_cast<float>(field.boss.health) / phase_health
                                                 : static_cast<float>(phase > field.boss.phase);
    const float x = 200 + (124 * static_cast<float>(phase));
    canvas.rect({x, 11, 120, 8}, dull.faded(0.2F));
    canvas.rect({x, 11, 120 * part, 8}, hues[static_cast<std::size_t>(phase - 1)]);
  }
  canvas.text(std::to_string(field.bullets.size()) + " bullets", {946, 7}, {13, dull, Align::right});
  if (field.banner.empty()) return;
  canvas.rect({0, 96, screen.width, 60}, night.faded(0.75F));
  canvas.text(field.banner, {480, 107}, {32, {}, Align::center});
}

}  // namespace

void draw(const Field& field, Canvas& canvas) {
  const float time = field.seconds.at(canvas.moment());
  const float lag = field.seconds.get() - time;
  canvas.fill(night);
  for (const Rock& rock : field.rocks.pool) {
    const Vec2 place = Rocks::position_of(rock) - Rocks::velocity_of(rock) * lag;
    draw_gem(canvas, place, rock.radius, rock.radius, rock.crystal ? mint.faded(0.8F) : rgb(0x262b45));
  }
  for (const Bullet& shot : field.shots) {
    const Vec2 place = shot.position - shot.velocity * lag;
    canvas.line(place, place - shot.velocity / 50, 2.5F, mint);
  }
  draw_boss(canvas, field, time);
  draw_ship(canvas, field.ship);
  draw_bullets(canvas, field.bullets, lag);
  draw_status(canvas, field);
}

}  // namespace swarm
