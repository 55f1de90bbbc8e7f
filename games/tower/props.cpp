// Items, and the furniture of a level.
#include "tower/stage.hpp"

namespace tower {
namespace {

Task<Hero*> touched(const Thing& self, Stage& stage) {
  co_await takt::until([&] { return stage.hero_touching(self.body) != nullptr; });
  co_return stage.hero_touching(self.body);
}

void celebrate(const Thing& self, Stage& stage, takt::Color color) {
  stage.play(sound::prize, self.body.at());
  stage.burst(self.body.at(), color, 18);
}

// Riders need a lift's velocity, so this is no tween.
Task<> glide(Body& body, Vec2 to) {
  constexpr float speed = 85;
  body.velocity = normalized(to - body.at()) * speed;
  for (; length(to - body.at()) > speed * elapsed(); co_await takt::next_frame())
    body.move(body.velocity * elapsed());
  body.velocity = {};
}

}  // namespace

// Each rings a step higher than the one before.
Task<> spark(Thing& self, Stage& stage) {
  constexpr std::array scale{1.0F, 9.0F / 8, 4.0F / 3, 3.0F / 2};
  co_await touched(self, stage);
  stage.play(sound::spark, self.body.at(),
             scale[static_cast<std::size_t>(stage.run.sparks++) % scale.size()]);
  stage.burst(self.body.at(), color::gold, 6, 110);
}

Task<> heart(Thing& self, Stage& stage) {
  Hero* hero = co_await touched(self, stage);
  hero->hearts = full_hearts;
  celebrate(self, stage, color::coral);
}

Task<> wings(Thing& self, Stage& stage) {
  co_await touched(self, stage);
  stage.run.wings = true;
  celebrate(self, stage, color::cream);
}

// Once it is lit, the heroes come back here.
Task<> lantern(Thing& self, Stage& stage) {
  co_await touched(self, stage);
  self.pose = Pose::active;
  stage.checkpoint = self.body.at();
  celebrate(self, stage, color::gold);
  co_await takt::forever();
}

Task<> spring(Thing& self, Stage& stage) {
  for (;; co_await takt::next_frame()) {
    Hero* hero = co_await touched(self, stage);
    if (hero->body.velocity.y < 0) continue;
    hero->launch(960);
    stage.play(sound::jump, self.body.at(), 0.6F);
    self.pose = Pose::active;
    co_await takt::wait(100ms);
    self.pose = Pose::resting;
  }
}

// To the end of its rail or chain and back, with a rest at each end.
Task<> lift(Thing& self, Stage& stage) {
  const bool ferries = self.kind == Kind::ferry;
  const Vec2 step = ferries ? Vec2{tile, 0} : Vec2{0, -tile};
  Vec2 from = self.body.at();
  Vec2 to = from;
  while (stage.level.at(to + step) == (ferries ? Kind::rail : Kind::chain)) to += step;
  for (;; std::swap(from, to)) {
    co_await takt::wait(700ms);
    co_await glide(self.body, to);
  }
}

Task<> door(Thing& self, Stage& stage) {
  co_await touched(self, stage);
  self.pose = Pose::active;
  stage.cleared = true;
  celebrate(self, stage, color::gold);
  co_await takt::forever();
}

}  // namespace tower
