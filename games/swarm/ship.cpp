#include <algorithm>

#include "swarm/field.hpp"

namespace swarm {
namespace {

using namespace std::chrono_literals;
using takt::Task;
using takt::Tone;

// The ship aims by itself, at the nearest enemy.
Task<> pilot(Field& field, const takt::Controls& input) {
  for (Ship& ship = field.ship;; co_await takt::next_frame()) {
    const Vec2 place = ship.position.get() + input.movement() * static_cast<float>(200 * takt::dt());
    ship.position.set(
        {std::clamp(place.x, 10.0F, screen.width - 10), std::clamp(place.y, 10.0F, screen.height - 10)});

    Vec2 way = field.boss.position.get() - place;
    if (field.boss.health > 0 && near(way, {}, boss_radius)) ship.struck.emit();
    for (const Minion& minion : field.minions)
      if (field.boss.charge == 0 && near(minion.position.get(), place, length(way)))
        way = minion.position.get() - place;
    ship.aim = way == Vec2{} ? ship.aim : normalized(way);
  }
}

Task<> cannon(Field& field, const takt::Controls& input, takt::Audio& audio) {
  for (;;) {
    co_await input[takt::Action::confirm].held();
    field.shots.push_back({field.ship.position.get(), field.ship.aim * 620});
    audio.play(Tone{.hertz = 1100, .seconds = 0.05F, .volume = 0.12F, .slide = -500});
    co_await takt::wait(80ms);
  }
}

// Every tenth crystal mends the hull. The boss grinds up the rocks that it touches.
Task<> handle_contacts(Field& field, takt::Audio& audio) {
  for (;;) {
    const Contact contact = co_await field.rocks.contacts;
    const Rock* rock = field.rocks.pool.get(contact.rock);
    const bool collected = rock && rock->crystal && contact.with_ship;
    if (collected || !contact.with_ship) field.rocks.destroy(contact.rock);
    if (!collected) continue;
    if (++field.ship.crystals % 10 == 0) field.ship.hull = std::min(full_hull, field.ship.hull + 1);
    audio.play(
        Tone{.hertz = 700 + (60 * static_cast<float>(field.ship.crystals % 10)), .wave = takt::Wave::sine});
  }
}

Task<> take_hits(Field& field, takt::Audio& audio) {
  for (Ship& ship = field.ship;;) {
    co_await ship.struck;
    field.impact.emit();
    audio.play(Tone{.hertz = 2000, .seconds = 0.5F, .wave = takt::Wave::noise, .slide = -1800});
    std::erase_if(field.bullets,
                  [&](const Bullet& bullet) { return near(bullet.position, ship.position.get(), 90); });
    if (--ship.hull == 0) co_return;
    co_await takt::timeout(2s, takt::toggle(ship.shielded, 80ms));
  }
}

}  // namespace

Task<> fly_ship(Field& field, const takt::Controls& input, takt::Audio& audio) {
  co_await takt::any(pilot(field, input), cannon(field, input, audio), handle_contacts(field, audio),
                     take_hits(field, audio));
}

}  // namespace swarm
