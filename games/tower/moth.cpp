// The boss. It has three phases, and two stomps end each.
#include "tower/stage.hpp"

namespace tower {
namespace {

class Moth {
 public:
  Moth(Thing& self, Stage& stage) : self_(self), stage_(stage) {}

  Task<> fight() {
    co_await takt::wait(1s);
    co_await converse(stage_);
    stage_.audio.music().play(music::moth, 500ms);
    stage_.boss_health = moth_health;

    while (stage_.boss_health > 4) co_await attack(dive());
    co_await rage();
    while (stage_.boss_health > 2) co_await attack(rain_and_dive());
    co_await rage();
    while (stage_.boss_health > 0) co_await attack(storm());
    co_await perish();
  }

 private:
  // Each attack ends on the floor. Only there, while it is dazed, does a stomp count.
  Task<> attack(Task<> moves) {
    self_.pose = Pose::active;
    co_await takt::any(std::move(moves), shrug_off_stomps());
    self_.pose = Pose::dazed;
    const auto hit = co_await takt::timeout(2.2s, stomped(self_, stage_));
    if (hit) co_await flinch();
    self_.pose = Pose::active;
    co_await fly_to(perch_, 1s);
  }

  Task<> shrug_off_stomps() {
    for (;; co_await takt::next_frame()) co_await stomped(self_, stage_);
  }

  // Hover over a hero, tremble, and drop.
  Task<> dive() {
    co_await takt::wait(600ms);
    co_await fly_to({stage_.nearest_hero(at()).x, perch_.y}, 900ms);
    self_.pose = Pose::alert;
    co_await takt::wait(600ms);
    co_await takt::tween(self_.body.position, {at().x, floor_}, 400ms, takt::ease::in_quad);
    stage_.play(sound::slam, at());
    stage_.burst(at() + Vec2{0, 16}, color::mist, 24, 260);
    stage_.shake(10);
  }

  // Cross the room and let embers fall, then dive.
  Task<> rain_and_dive() {
    side_ = -side_;
    co_await fly_to(perch_ + Vec2{300 * side_, 0}, 900ms);
    co_await takt::any(fly_to(perch_ - Vec2{300 * side_, 0}, 2.6s), drip());
    co_await dive();
  }

  Task<> drip() {
    for (;; co_await takt::wait(330ms)) {
      spit(stage_, at(), {0, 230});
      stage_.play(sound::spit, at(), 1.4F);
    }
  }

  // Three rings of embers, and a dive that sends two more along the floor.
  Task<> storm() {
    for (int ring = 0; ring < 3; ++ring) {
      for (int each = 0; each < 10; ++each)
        spit(stage_, at(), takt::direction((each + (ring / 2.0)) / 10) * 170);
      stage_.play(sound::spit, at(), 0.7F);
      co_await takt::wait(900ms);
    }
    co_await dive();
    for (const float way : {-1.0F, 1.0F}) spit(stage_, at() + Vec2{30 * way, 10}, {220 * way, 0});
  }

  Task<> flinch() {
    --*stage_.boss_health;
    stage_.burst(at(), color::gold, 24, 240);
    stage_.shake(6);
    co_await takt::timeout(500ms, takt::toggle(self_.flashing, 60ms));
  }

  // It roars, which shakes a heart loose.
  Task<> rage() {
    self_.pose = Pose::alert;
    stage_.play(sound::hurt, at(), 0.4F);
    stage_.shake(12);
    stage_.things.add(stage_, heart, Kind::heart, Body{Vec2{perch_.x, floor_ - (2 * tile)}});
    co_await takt::wait(1.2s);
  }

  Task<> perish() {
    stage_.things.remove_if([](const Thing& thing) { return thing.kind == Kind::ember; });
    stage_.audio.music().stop(1s);
    self_.pose = Pose::alert;
    for (int blast = 0; blast < 8; ++blast) {
      stage_.burst(at() + (takt::direction(blast * 0.38) * 30), color::violet, 16, 220);
      stage_.play(sound::stomp, at(), 0.6F + (0.15F * static_cast<float>(blast)));
      stage_.shake(5);
      co_await takt::wait(220ms);
    }
    stage_.burst(at(), color::gold, 90, 420);
    stage_.play(sound::slam, at());
    stage_.cleared = true;
  }

  Task<> fly_to(Vec2 place, takt::Seconds time) {
    co_await takt::tween(self_.body.position, place, time, takt::ease::in_out_sine);
  }

  [[nodiscard]] Vec2 at() const { return self_.body.at(); }

  Thing& self_;
  Stage& stage_;
  Vec2 perch_ = at();
  float floor_ = stage_.level.start.y + ((tile - self_.body.size.y) / 2);  // where it lies after a dive
  float side_ = 1;
};

}  // namespace

Task<> moth(Thing& self, Stage& stage) {
  Moth boss{self, stage};
  co_await boss.fight();
}

}  // namespace tower
