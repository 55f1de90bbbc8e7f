// A hero runs, jumps, gets hurt and comes back.
#include <algorithm>

#include "tower/stage.hpp"

namespace tower {
namespace {

constexpr float running_speed = 215;
constexpr float jump_speed = 660;
constexpr float gravity = 1900;
constexpr float fastest_fall = 760;
constexpr int coyote_frames = 6;  // a jump still works this long after the ledge
constexpr int buffer_frames = 6;  // and this long before the landing

Task<> run_about(Hero& hero, const Stage& stage) {
  for (Body& body = hero.body;; co_await takt::next_frame()) {
    const float wish = stage.at_ease() ? 0 : std::clamp(hero.seat->movement().x * 1.5F, -1.0F, 1.0F);
    const float grip = (hero.frames_in_air == 0 ? 2400.0F : 1600.0F) * elapsed();
    body.velocity.x += std::clamp((wish * running_speed) - body.velocity.x, -grip, grip);
    if (wish != 0) body.facing = wish < 0 ? -1 : 1;
  }
}

// Jump from the ground or, with wings, once from the air. Letting go early makes a hop of it.
Task<> leap(Hero& hero, Stage& stage) {
  takt::Button& button = (*hero.seat)[jump];
  const auto has_footing = [&] { return hero.frames_in_air <= coyote_frames; };
  const auto may_jump = [&] { return !stage.at_ease() && (has_footing() || hero.may_flap); };
  for (;;) {
    co_await takt::until([&] { return may_jump() && button.consume_press(buffer_frames); });
    const bool flaps = !has_footing();
    hero.launch(jump_speed);
    hero.may_flap = stage.run.wings && !flaps;
    stage.play(sound::jump, hero.body.at(), flaps ? 1.5F : 1);
    stage.burst(hero.body.at() + Vec2{0, 12}, flaps ? color::cream : color::mist, 5, 70);

    co_await takt::until([&] { return !button.held() || hero.body.velocity.y >= 0; });
    if (hero.body.velocity.y < 0) hero.body.velocity.y *= 0.5F;
  }
}

void lose_heart(Hero& hero, Stage& stage) {
  --hero.hearts;
  hero.seat->rumble(0.7F, 200ms);
  stage.play(sound::hurt, hero.body.at());
  stage.burst(hero.body.at(), hero.cloak, 14);
  stage.shake(7);
}

Task<> blink(Hero& hero) { co_await takt::timeout(1.5s, takt::toggle(hero.blinking, 80ms)); }

// Each blow takes a heart. It ends with the last. A hero who was just struck or has just come back is safe.
Task<> take_blows(Hero& hero, Stage& stage, bool came_back) {
  if (came_back) co_await blink(hero);
  for (;;) {
    co_await takt::until([&] { return hero.struck && !stage.at_ease(); });
    lose_heart(hero, stage);
    if (hero.hearts == 0) co_return;
    hero.launch(420);
    hero.body.velocity.x = -260 * hero.body.facing;
    co_await blink(hero);
  }
}

Task<> drop_into_pit(Hero& hero, Stage& stage) {
  co_await takt::until([&] { return hero.body.at().y > stage.level.area().height + tile; });
  lose_heart(hero, stage);
}

void appear(Hero& hero, Vec2 place, Stage& stage) {
  hero.body.position.teleport(place);
  hero.body.velocity = {};
  stage.burst(place, hero.cloak, 16);
}

Task<> come_back(Hero& hero, Stage& stage) {
  hero.in_play = false;
  co_await takt::wait(hero.hearts == 0 ? 1.5s : 0.6s);
  if (hero.hearts == 0) hero.hearts = full_hearts;
  appear(hero, stage.checkpoint, stage);
  hero.in_play = true;
}

// Lands on a lift that the feet have just passed, and goes along with it.
bool ride_lift(Hero& hero, const Stage& stage) {
  Body& body = hero.body;
  for (const Thing& lift : stage.lifts) {
    const Rect deck = lift.body.box();
    const bool over = std::abs(body.at().x - lift.body.at().x) < (deck.width + body.size.x) / 2;
    if (!over || body.velocity.y < 0 || hero.feet_before > deck.y + 4 || body.feet() < deck.y - 4) continue;
    slide(body, {lift.body.velocity.x * elapsed(), deck.y - body.feet()}, stage.level);
    body.velocity.y = 0;
    return true;
  }
  return false;
}

void land(Hero& hero, Stage& stage) {
  if (hero.frames_in_air > 2 * coyote_frames) {
    hero.stretch = -0.3F;
    stage.play(sound::land, hero.body.at());
    stage.burst(hero.body.at() + Vec2{0, 12}, color::mist, 4, 60);
  }
  hero.frames_in_air = 0;
  hero.may_flap = stage.run.wings;
}

}  // namespace

void Hero::launch(float speed) {
  body.velocity.y = -speed;
  frames_in_air = coyote_frames + 1;
  stretch = 0.3F;
}

Task<> live(Hero& hero, Stage& stage) {
  for (bool came_back = false;; came_back = true) {
    co_await takt::any(run_about(hero, stage), leap(hero, stage), take_blows(hero, stage, came_back),
                       drop_into_pit(hero, stage));
    co_await come_back(hero, stage);
  }
}

// While the guest is gone, its hero is out of play and goes wherever the other does.
Task<> visit(Hero& hero, Stage& stage) {
  const Hero& leader = stage.heroes.front();
  const auto there = [&] {
    return hero.seat->present() && (stage.together.is_shared() || stage.run.players == 2);
  };
  for (;;) {
    co_await takt::any(live(hero, stage), takt::until([&] { return !there(); }));
    hero.in_play = hero.blinking = false;
    for (; !there() || !leader.in_play || leader.frames_in_air > 0; co_await takt::next_frame())
      hero.body.position.teleport(leader.body.at());
    hero.hearts = std::max(hero.hearts, 1);
    appear(hero, leader.body.at(), stage);
    hero.in_play = true;
  }
}

Task<> fall(Hero& hero, Stage& stage) {
  for (Body& body = hero.body;; co_await takt::next_frame()) {
    if (!hero.in_play) continue;
    hero.feet_before = body.feet();
    hero.stretch *= 0.85F;
    ++hero.frames_in_air;
    body.velocity.y = std::min(body.velocity.y + (gravity * elapsed()), fastest_fall);
    if (slide(body, body.velocity * elapsed(), stage.level) || ride_lift(hero, stage)) land(hero, stage);
    if (stage.level.at(body.at()) == Kind::spikes) hero.struck.emit();
  }
}

// Whoever drops out of the picture is brought to the other, once that one stands.
Task<> keep_together(Hero& one, Hero& other, Stage& stage) {
  const auto lost = [&](const Hero& hero, const Hero& guide) {
    return hero.in_play && guide.in_play && guide.frames_in_air == 0 &&
           !stage.camera.visible().overlaps(hero.body.box()) &&
           stage.camera.visible().contains(guide.body.at());
  };
  for (;; co_await takt::wait(1s)) {
    if (lost(one, other)) appear(one, other.body.at(), stage);
    if (lost(other, one)) appear(other, one.body.at(), stage);
  }
}

}  // namespace tower
