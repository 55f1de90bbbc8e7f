// What is only for the eye and the ear: the camera, particles and placed sounds.
#include <algorithm>

#include "tower/stage.hpp"

namespace tower {
namespace {

// Between the heroes if both fit in the picture, and else on the one who is nearer the goal.
Vec2 point_of_interest(const Stage& stage) {
  const Vec2 one = stage.heroes.front().body.at();
  const Vec2 other = stage.heroes.back().body.at();
  const Rect view = stage.camera.visible();
  const bool both_fit =
      std::abs(one.x - other.x) < view.width * 0.8F && std::abs(one.y - other.y) < view.height * 0.7F;
  return both_fit ? (one + other) / 2 : stage.nearest_hero(stage.level.goal);
}

}  // namespace

Task<> follow_heroes(Stage& stage) {
  for (takt::Smooth<Vec2>& eye = stage.camera.position;; co_await takt::next_frame()) {
    const Vec2 lead{stage.heroes.front().body.velocity.x * 0.3F, -30};
    eye.set(eye.get() + ((point_of_interest(stage) + lead - eye.get()) * 0.09F));
  }
}

Task<> drift_particles(Stage& stage) {
  for (;; co_await takt::next_frame()) {
    for (Particle& particle : stage.particles) {
      particle.velocity = (particle.velocity * 0.95F) + Vec2{0, 4};
      particle.position.set(particle.position.get() + (particle.velocity * elapsed()));
      particle.life -= 1.6F * elapsed();
    }
    std::erase_if(stage.particles, [](const Particle& particle) { return particle.life <= 0; });
  }
}

void Stage::burst(Vec2 where, takt::Color color, int count, float speed) {
  for (int each = 0; each < count; ++each) {
    const Vec2 way = takt::direction(takt::random());
    particles.push_back({where, way * takt::random(speed / 3, speed), color});
  }
}

void Stage::play(takt::ClipId clip, Vec2 where, float pitch) {
  const Rect view = camera.visible();
  audio.play(takt::Clip{.id = clip, .pan = (where.x - view.center().x) / view.width, .pitch = pitch});
}

void Stage::shake(float strength) {
  if (input.seat(0).setting(screen_shake))
    scope.spawn({.name = "shake"}, &takt::Camera::shake, &camera, float{strength}, 350ms);
}

}  // namespace tower
