// The boss, top to bottom: patterns, the attacks made of them, and its three phases.
#include <cmath>

#include "swarm/field.hpp"

namespace swarm {
namespace {

using namespace std::chrono_literals;
using takt::Task;
using takt::Tone;

struct Ring {
  int bullets;
  int petals;  // with a gap after each
  float speed;
  Hue hue;
  float curl = 0;
};

void fire(Field& field, const Ring& ring, double turn) {
  for (int i = 0; i < ring.bullets; ++i) {
    const double along = static_cast<double>(i - (i % ring.petals)) / ring.bullets;
    const Vec2 heading = takt::direction(turn + (((i % ring.petals) + (0.5 * along)) / ring.petals));
    const float bulge = takt::sine(along / 2) * takt::random(0.0F, 16.0F);
    field.bullets.push_back({field.boss.position.get() + heading * (boss_radius + bulge),
                             heading * ring.speed, ring.curl, ring.hue});
  }
}

void fire_at_ship(Field& field, Vec2 from, int count, float speed) {
  const Vec2 ahead = normalized(field.ship.position.get() - from + Vec2{0, 0.01F});
  for (int i = 0; i < count; ++i) {
    const float spread = 0.16F * (static_cast<float>(i) - (static_cast<float>(count - 1) / 2));
    field.bullets.push_back(
        {from, normalized(ahead + Vec2{-ahead.y, ahead.x} * spread) * speed, 0, Hue::ice});
  }
}

// Each ring's gaps lie a little further round than the last one's.
Task<> rings(Field& field, Ring ring, takt::Seconds interval, takt::Audio& audio) {
  for (double turn = takt::random();; turn += 0.2 / ring.petals) {
    fire(field, ring, turn);
    audio.play(Tone{.hertz = 110, .seconds = 0.3F, .wave = takt::Wave::sine, .slide = -50});
    co_await takt::wait(interval);
  }
}

Task<> volleys(Field& field) {
  for (;;) {
    co_await takt::wait(1.7s);
    fire_at_ship(field, field.boss.position.get(), 5, 150);
  }
}

// The boss winds up for three seconds. Enough damage in that time breaks the attack and stuns it.
Task<> nova(Field& field, takt::Audio& audio) {
  Boss& boss = field.boss;
  const int breaking_point = boss.health - 26;
  const auto calm = takt::defer([&] {
    boss.charge = 0;
    boss.stunned = false;
  });
  {
    const takt::Note whine{
        audio, Tone{.hertz = 160, .seconds = 3, .wave = takt::Wave::saw, .volume = 0.2F, .slide = 500}};
    auto end = co_await takt::any(takt::until([&] { return boss.health <= breaking_point; }),
                                  takt::tween(boss.charge, 1, 3s));
    boss.stunned = end.index() == 0;
  }
  boss.charge = 0;
  if (boss.stunned) {
    field.impact.emit();
    co_await takt::wait(1.5s);
  } else {
    co_await takt::timeout(1s, rings(field, {1500, 9, 130, Hue::ice}, 0.35s, audio));
  }
}

Task<> minion_life(Field& field, double turn) {
  const takt::Handle<Minion> handle = field.minions.add(field.boss.position.get());
  const auto die = takt::defer([&] { field.minions.remove(handle); });
  for (float orbit = 0; Minion* minion = field.minions.get(handle); co_await takt::next_frame()) {
    orbit = std::fmin(orbit + static_cast<float>(80 * takt::dt()), 130.0F);
    turn += takt::dt() / 14;
    minion->position.set(field.boss.position.get() + takt::direction(turn) * orbit);
    if (takt::every_nth(150)) fire_at_ship(field, minion->position.get(), 1, 120);
  }
}

void summon(Field& field, takt::Scope& brood, int count) {
  for (int i = 0; i < count && brood.size() < 6; ++i)
    brood.spawn(minion_life, field, static_cast<double>(i) / count);
}

Task<> bloom(Field& field, takt::Audio& audio) {
  for (;;) {
    co_await takt::timeout(9s, takt::all(rings(field, {600, 5, 75, Hue::rose}, 1.1s, audio), volleys(field)));
    co_await nova(field, audio);
  }
}

Task<> whirl(Field& field, takt::Scope& brood, takt::Audio& audio) {
  for (float curl = 0.012F;; curl = -curl) {
    summon(field, brood, 3);
    co_await takt::timeout(10s, rings(field, {1600, 6, 66, Hue::amber, curl}, 1.2s, audio));
    co_await nova(field, audio);
  }
}

Task<> storm(Field& field, takt::Scope& brood, takt::Audio& audio) {
  for (;;) {
    summon(field, brood, 4);
    co_await takt::timeout(14s,
                           takt::all(rings(field, {4200, 7, 52, Hue::violet}, 1.25s, audio), volleys(field)));
    co_await nova(field, audio);
  }
}

// The attacks are cut off wherever they are when the phase's health is gone.
Task<> phase(Field& field, std::string_view title, Task<> attacks, takt::Audio& audio) {
  ++field.boss.phase;
  field.banner = title;
  co_await takt::wait(1.5s);
  field.banner = {};
  field.boss.health = phase_health;
  co_await takt::any(takt::until([&] { return field.boss.health == 0; }), std::move(attacks));

  field.collapse.emit();
  audio.play(Tone{.hertz = 900, .seconds = 1.5F, .wave = takt::Wave::noise, .slide = -850});
  float radius = 0;
  co_await takt::during(0.6s, [&] {
    radius += static_cast<float>(1100 * takt::dt());
    std::erase_if(field.bullets,
                  [&](const Bullet& bullet) { return near(bullet.position, screen.center(), radius); });
  });
}

}  // namespace

Task<> run_boss(Field& field, takt::Audio& audio) {
  takt::Scope brood;  // a local, so the minions die with the boss
  field.banner = "Arrows dodge. Hold Space to fire.";
  co_await takt::tween(field.boss.position, screen.center(), 2.5s, takt::ease::out_cubic);
  co_await phase(field, "Bloom", bloom(field, audio), audio);
  co_await phase(field, "Whirl", whirl(field, brood, audio), audio);
  co_await phase(field, "Storm", storm(field, brood, audio), audio);
}

}  // namespace swarm
