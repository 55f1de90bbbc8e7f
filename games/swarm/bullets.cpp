// The bullets and the ship's shots, as systems that read the field together and act on it in order.
#include <algorithm>

#include "swarm/field.hpp"

namespace swarm {
namespace {

constexpr takt::Rect bounds{-12, -12, screen.width + 24, screen.height + 24};

struct StrikeShip {
  void apply(Field& field) const { field.ship.struck.emit(); }
};

struct HurtBoss {
  void apply(Field& field) const { field.boss.health = std::max(0, field.boss.health - 1); }
};

struct HurtMinion {
  takt::Handle<Minion> minion;

  Minion* target(Field& field) const { return field.minions.get(minion); }
  void apply(Field& field, Minion& victim) const {
    if (--victim.health == 0) field.minions.remove(minion);
  }
};

struct Shatter {
  takt::Handle<Rock> rock;

  Rock* target(Field& field) const { return field.rocks.pool.get(rock); }
  void apply(Field& field, Rock& /*victim*/) const { field.rocks.destroy(rock); }
};

struct Sweep {
  float seconds;

  void apply(Field& field) const {
    for (auto* list : {&field.bullets, &field.shots})
      std::erase_if(*list, [](const Bullet& bullet) { return bullet.spent; });
    field.seconds.set(field.seconds.get() + seconds);
  }
};

void advance(Bullet& bullet, const takt::Tick& tick) {
  const auto seconds = static_cast<float>(tick.dt());
  bullet.velocity += Vec2{-bullet.velocity.y, bullet.velocity.x} * (6.2832F * bullet.curl * seconds);
  bullet.position += bullet.velocity * seconds;
  bullet.spent = !bounds.contains(bullet.position);
}

void steer(const Field& field, Bullet& bullet, takt::Tick& tick, takt::ActionBuffer<StrikeShip>& actions) {
  advance(bullet, tick);
  if (near(bullet.position, field.ship.position.get(), 4.5F)) actions.push(StrikeShip{});
}

void strike(const Field& field, Bullet& shot, takt::Tick& tick,
            takt::ActionBuffer<HurtBoss, HurtMinion, Shatter>& actions) {
  advance(shot, tick);
  const auto try_hit = [&](Vec2 place, float radius, const auto& action) {
    if (shot.spent || !near(shot.position, place, radius)) return;
    shot.spent = true;
    actions.push(action);
  };
  if (field.boss.health > 0) try_hit(field.boss.position.get(), boss_radius, HurtBoss{});
  field.minions.for_each(
      [&](auto handle, const Minion& minion) { try_hit(minion.position.get(), 17, HurtMinion{handle}); });
  field.rocks.pool.for_each([&](auto handle, const Rock& rock) {
    if (!rock.crystal) try_hit(Rocks::position_of(rock), rock.radius + 3, Shatter{handle});
  });
}

void sweep(const Field& /*field*/, takt::Tick& tick, takt::ActionBuffer<Sweep>& actions) {
  actions.push(Sweep{static_cast<float>(tick.dt())});
}

}  // namespace

void add_bullet_systems(takt::Stage<Field>& stage) {
  stage.add_update("steer bullets", &Field::bullets, steer);
  stage.add_update("strike", &Field::shots, strike);
  stage.add("sweep", sweep);
}

}  // namespace swarm
