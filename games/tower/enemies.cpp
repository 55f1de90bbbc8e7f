// Beetles, bats and gargoyles.
#include "tower/stage.hpp"

namespace tower {
namespace {

// Walk to a wall or a ledge, think it over, and turn round.
Task<> patrol(Thing& self, const Level& level) {
  Body& body = self.body;
  const auto way_is_clear = [&] {
    const Vec2 ahead = body.at() + Vec2{16 * body.facing, 0};
    const Kind floor = level.at(ahead + Vec2{0, tile / 2});
    return level.at(ahead) != Kind::stone && level.at(ahead) != Kind::spikes &&
           (floor == Kind::stone || floor == Kind::plank);
  };
  for (;; body.facing = -body.facing) {
    self.pose = Pose::active;
    for (; way_is_clear(); co_await takt::next_frame()) body.move({55 * body.facing * elapsed(), 0});
    self.pose = Pose::resting;
    co_await takt::wait(400ms);
  }
}

// Sleep until a hero passes below. Shriek, swoop to where the hero was, and flutter home.
Task<> swoop(Thing& self, Stage& stage) {
  const Vec2 roost = self.body.at();
  const Rect hunting_ground{roost.x - (4 * tile), roost.y, 8 * tile, 6 * tile};
  for (;;) {
    co_await takt::until([&] { return hunting_ground.contains(stage.nearest_hero(roost)); });
    self.pose = Pose::alert;
    stage.play(sound::blip, roost, 2.5F);
    co_await takt::wait(400ms);
    self.pose = Pose::active;
    co_await takt::tween(self.body.position, stage.nearest_hero(roost), 800ms, takt::ease::in_out_sine);
    co_await takt::tween(self.body.position, roost, 1.4s, takt::ease::in_out_sine);
    self.pose = Pose::resting;
    co_await takt::wait(1s);
  }
}

// While in sight, turn to the nearest hero, glow as a warning, and spit.
Task<> stand_guard(Thing& self, Stage& stage) {
  Body& body = self.body;
  for (;;) {
    co_await takt::until([&] { return stage.camera.visible().contains(body.at()); });
    body.face(stage.nearest_hero(body.at()));
    self.pose = Pose::alert;
    co_await takt::wait(600ms);
    self.pose = Pose::resting;
    spit(stage, body.at() + Vec2{16 * body.facing, 0}, {190 * body.facing, 0});
    stage.play(sound::spit, body.at());
    co_await takt::wait(1.8s);
  }
}

// Fly straight on, until a hero or stone is in the way.
Task<> fly_straight(Thing& self, Stage& stage) {
  Body& body = self.body;
  for (; stage.level.at(body.at()) != Kind::stone; co_await takt::next_frame()) {
    body.move(body.velocity * elapsed());
    if (Hero* hero = stage.hero_touching(body)) co_return hero->struck.emit();
  }
}

Task<> ember(Thing& self, Stage& stage) {
  co_await takt::timeout(3s, fly_straight(self, stage));
  stage.burst(self.body.at(), color::flame, 5, 90);
}

// Behave so until stomped on.
Task<> be_enemy(Thing& self, Stage& stage, Task<> behaviour) {
  co_await takt::any(std::move(behaviour), stomped(self, stage));
  stage.burst(self.body.at(), color::violet, 14);
  stage.shake(3);
}

}  // namespace

Task<> beetle(Thing& self, Stage& stage) { return be_enemy(self, stage, patrol(self, stage.level)); }
Task<> bat(Thing& self, Stage& stage) { return be_enemy(self, stage, swoop(self, stage)); }
Task<> gargoyle(Thing& self, Stage& stage) { return be_enemy(self, stage, stand_guard(self, stage)); }

Task<> stomped(Thing& self, Stage& stage) {
  for (;; co_await takt::next_frame()) {
    for (Hero& hero : stage.heroes) {
      if (!hero.in_play || !hero.body.touches(self.body)) continue;
      if (hero.feet_before > self.body.at().y) {
        hero.struck.emit();
      } else if (hero.body.feet() > hero.feet_before) {
        hero.launch(560);
        hero.seat->rumble(0.3F, 80ms);
        co_return stage.play(sound::stomp, self.body.at());
      }
    }
  }
}

void spit(Stage& stage, Vec2 from, Vec2 velocity) {
  stage.things.add(stage, ember, Kind::ember, Body{from, {10, 10}, velocity});
}

}  // namespace tower
