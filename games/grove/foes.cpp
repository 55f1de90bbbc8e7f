#include <cmath>
#include <numbers>

#include "grove/room.hpp"

namespace grove {

Foe::Foe(Room& home, const kit::MapObject& object)
    : Figure(home.assets().figures, object.place, object.type),
      room(home),
      is_boss(object.type == "toadstool") {
  hearts = is_boss ? 30 : 3;
  if (is_boss) size = {14, 14};
}

Task<> Foe::run() {
  Task<> attack = is_boss ? rage() : chase(takt::random(30.0F, 45.0F));
  co_await takt::any(std::move(attack), take_blows());
  room.beep(220, 0.3F);
  room.coins.add(room.assets().figures, at(), "coin");
}

// It looks for the way again at each cell that it reaches.
Task<> Foe::chase(float speed) {
  Vec2 goal = at();
  for (;; co_await takt::next_frame()) {
    room.strike(box());
    const Hero* hero = room.nearest_hero(at());
    if (!hero) continue;
    if (kit::distance(at(), goal) < 1 || takt::frame() % 30 == 0) {
      const auto path = kit::find_path(room.grid, at(), hero->at());
      goal = path && !path->empty() ? path->front() : hero->at();
    }
    walk(room.grid, takt::normalized(goal - at()) * speed);
  }
}

Task<> Foe::rage() {
  for (int round = 0;; ++round) {
    co_await takt::timeout(4s, chase(38));
    co_await sprite.play("spit");
    room.beep(110, 2, takt::Wave::saw);
    const int count = hearts > 15 ? 8 : 14;
    for (int index = 0; index < count; ++index) {
      const double angle = 2 * std::numbers::pi * (index + (round / 2.0)) / count;
      room.spores.add(room, at(),
                      Vec2{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))} * 70);
    }
  }
}

Task<> Foe::take_blows() {
  const auto blow = [&]() -> std::optional<Vec2> {
    for (const Hero& hero : room.heroes) {
      const std::optional<Rect> blade = hero.sprite.slice("blade", hero.at());
      if (blade && blade->overlaps(box())) return takt::normalized(at() - hero.at());
    }
    return std::nullopt;
  };
  for (;;) {
    co_await takt::until([&] { return blow().has_value(); });
    const Vec2 push = *blow() * (is_boss ? 60.0F : 130.0F);
    hearts -= room.shared().progress.has_sword ? 2 : 1;
    if (hearts <= 0) co_return;
    room.beep(300, 0.7F);
    co_await takt::any(takt::toggle(blinking, 50ms), takt::during(300ms, [&] { walk(room.grid, push); }));
  }
}

Spore::Spore(Room& home, Vec2 place, Vec2 flight)
    : Figure(home.assets().figures, place, "spore"), room(home), velocity(flight) {
  size = {4, 4};
}

bool Spore::update() {
  position.set(at() + (velocity * static_cast<float>(takt::dt())));
  return !room.strike(box()) && room.grid.at(room.grid.cell_of(at())) != kit::Ground::solid;
}

}  // namespace grove
