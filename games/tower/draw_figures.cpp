// Heroes, enemies and items. Each is drawn around (0, 0).
#include <cmath>

#include "tower/draw.hpp"

namespace tower {
namespace {

using takt::sine;

struct Painter {
  takt::Canvas& canvas;
  double time;

  void hero(const Hero& self, bool winged) const {
    const float ahead = self.body.facing;
    const bool runs = self.frames_in_air == 0 && std::abs(self.body.velocity.x) > 20;
    const float stance = self.frames_in_air == 0 ? 3 : 5;
    const float stride = runs ? 5 * sine(time * 5) : stance;
    const float wide = 11 * (1 - self.stretch);
    const Vec2 head{0, -6 - (14 * self.stretch) + (runs ? sine(time * 10) : sine(time) / 2)};
    const Vec2 lamp{13 * ahead, 4 + (stride / 4)};

    canvas.glow(lamp, 70, color::gold.faded(0.25F));
    if (winged) wing(head + Vec2{-5 * ahead, 8}, -ahead, 16, self.may_flap ? 1 : 6, color::cream);
    for (const float foot : {stride, -stride}) canvas.rounded_rect({foot - 3, 8, 6, 6}, 2, color::cream);
    shape(canvas, {head + Vec2{-5, 0}, head + Vec2{5, 0}, {wide, 10}, {-wide, 10}}, self.cloak);
    shape(
        canvas,
        {head + Vec2{2 * ahead, -8}, head + Vec2{-15 * ahead, -9 + (stride / 2)}, head + Vec2{-6 * ahead, 4}},
        self.cloak);
    canvas.circle(head, 9, self.cloak);
    canvas.circle(head + Vec2{2.5F * ahead, 0.5F}, 6, color::cream);
    const float open = std::fmod(time, 3) < 0.12 ? 1 : 4;
    for (const float eye : {1.0F, 5.5F})
      canvas.rect(Rect::around(head + Vec2{eye * ahead, 0}, {2, open}), color::night);
    canvas.rounded_rect(Rect::around(lamp, {6, 8}), 2, color::gold);
  }

  void wing(Vec2 root, float side, float span, double beats, takt::Color fill) const {
    const float lift = sine(time * beats) * span / 2;
    shape(canvas,
          {root, root + Vec2{side * span * 0.5F, (-span * 0.5F) + (lift / 2)},
           root + Vec2{side * span, (-span * 0.3F) + lift}, root + Vec2{side * span * 0.6F, span * 0.3F}},
          fill);
  }

  void beetle(const Thing& self) const {
    const float ahead = self.body.facing;
    for (const float leg : {-8.0F, 0.0F, 8.0F}) {
      const float step = self.pose == Pose::active ? 3 * sine((time * 4) + (leg / 16)) : 0;
      canvas.line({leg, 3}, {leg + step, 10}, 2, color::mist);
    }
    canvas.circle({12 * ahead, 1}, 6, color::slate);
    shape(canvas, {{14 * ahead, -3}, {21 * ahead, -10}, {18 * ahead, 1}}, color::cream);
    canvas.rounded_rect({-13, -11, 24, 17}, 8, color::violet);
    canvas.rounded_rect({-8, -8, 10, 3}, 1.5F, color::cream.faded(0.5F));
    canvas.circle({15 * ahead, 1}, 2, color::gold);
  }

  void bat(const Thing& self) const {
    const bool asleep = self.pose == Pose::resting;
    for (const float side : {-1.0F, 1.0F}) {
      wing({4 * side, 0}, side, asleep ? 11 : 21, asleep ? 0.7 : 6, color::violet);
      shape(canvas, {{side, -6}, {7 * side, -14}, {7 * side, -3}}, color::violet);
    }
    canvas.circle({}, 8, color::violet);
    for (const float eye : {-3.5F, 3.5F})
      canvas.rect(Rect::around({eye, -1}, {3.5F, asleep ? 1.0F : 4.0F}), asleep ? color::night : color::gold);
  }

  void gargoyle(const Thing& self) const {
    const float ahead = self.body.facing;
    wing({-4 * ahead, -2}, -ahead, 20, 0.3, color::violet);
    canvas.rounded_rect({-12, -4, 24, 19}, 6, color::slate);
    canvas.rounded_rect(Rect::around({5 * ahead, -6}, {22, 18}), 5, color::mist);
    shape(canvas, {{-3 * ahead, -13}, {-5 * ahead, -23}, {4 * ahead, -14}}, color::cream);
    canvas.circle({8 * ahead, -9}, 2.5F, color::coral);
    canvas.rect(Rect::around({11 * ahead, -2}, {10, 4}), color::night);
    if (self.pose == Pose::alert) canvas.glow({14 * ahead, -2}, 20 + (4 * sine(time * 8)), color::flame);
  }

  void moth(const Thing& self) const {
    const bool dazed = self.pose == Pose::dazed;
    const Vec2 jitter{self.pose == Pose::alert ? 3 * sine(time * 17) : 0, dazed ? 0 : 3 * sine(time)};
    const auto trembling = canvas.transform({.offset = jitter});
    const takt::Color fur = self.flashing ? color::cream : color::violet;
    for (const float side : {-1.0F, 1.0F}) {
      const auto beat = canvas.transform({.turns = side * (dazed ? 0.04F : 0.05F * sine(time * 3.5))});
      shape(canvas, {{0, 0}, {52 * side, 4}, {48 * side, 26}, {20 * side, 24}}, color::slate);
      shape(canvas, {{0, -6}, {36 * side, -40}, {76 * side, -42}, {68 * side, -6}, {16 * side, 8}}, fur);
      canvas.circle({50 * side, -22}, 11, color::gold);
      canvas.circle({50 * side, -22}, 6, color::night);
      canvas.line({5 * side, -20}, {16 * side, -42}, 2, color::cream);
    }
    canvas.rounded_rect({-16, -10, 32, 30}, 14, color::stone);
    canvas.glow({0, 9}, 34 + (4 * sine(time * 2)), color::flame.faded(0.9F));
    canvas.circle({0, -10}, 15, self.flashing ? color::cream : color::mist);
    for (const float eye : {-7.0F, 7.0F})
      canvas.rounded_rect(Rect::around({eye, -11}, {9, dazed ? 3.0F : 10.0F}), 1.5F,
                          dazed ? color::night : color::coral);
    if (!dazed) return;
    for (const double part : {0.0, 0.33, 0.67})
      draw_spark(canvas, {26 * sine(time + part), -40 + (5 * sine(time + part + 0.25))}, 0.7F);
  }

  void keeper() const {
    const float nod = sine(time / 2);
    shape(canvas, {{-7, -10}, {7, -10}, {13, 16}, {-13, 16}}, color::moss);
    canvas.circle({0, -14 + nod}, 8, color::wood);
    shape(canvas, {{-8, -12 + nod}, {6, -12 + nod}, {-3, 6}}, color::cream);
    shape(canvas, {{-12, -18 + nod}, {2, -34}, {12, -18 + nod}}, color::moss);
    for (const float eye : {-5.0F, 0.0F}) canvas.rect({eye, -16 + nod, 2, 2}, color::night);
    canvas.line({-17, -20}, {-17, 16}, 2.5F, color::wood);
  }

  void lantern(bool lit) const {
    canvas.rect({-1.5F, -22, 3, 38}, color::slate);
    if (lit) canvas.glow({0, -28}, 80 + (4 * sine(time * 2)), color::gold.faded(0.45F));
    canvas.rounded_rect({-7, -36, 14, 16}, 3, lit ? color::gold : color::slate);
    shape(canvas, {{-10, -35}, {0, -44}, {10, -35}}, color::mist);
  }

  void door(bool open) const {
    canvas.glow({0, -8}, 70, color::gold.faded(0.3F));
    canvas.circle({0, -20}, 22, color::slate);
    canvas.rect({-22, -20, 44, 36}, color::slate);
    canvas.circle({0, -20}, 16, open ? color::gold : color::wood);
    canvas.rect({-16, -20, 32, 36}, open ? color::gold : color::wood);
    canvas.circle({9, -4}, 2.5F, color::gold);
  }

  void spring(bool sprung) const {
    const float top = sprung ? -18 : -6;
    for (const float side : {-7.0F, 7.0F}) canvas.line({side, 8}, {-side, top + 3}, 3, color::mist);
    canvas.rounded_rect({-14, top, 28, 6}, 3, color::coral);
  }

  void thing(const Thing& self) const {
    const Vec2 bob{0, 3 * sine(time + (self.body.at().x / 200))};
    switch (self.kind) {
      case Kind::beetle: return beetle(self);
      case Kind::bat: return bat(self);
      case Kind::gargoyle: return gargoyle(self);
      case Kind::moth: return moth(self);
      case Kind::keeper: return keeper();
      case Kind::lantern: return lantern(self.pose == Pose::active);
      case Kind::door: return door(self.pose == Pose::active);
      case Kind::spring: return spring(self.pose == Pose::active);
      case Kind::spark: return draw_spark(canvas, bob, 0.8F + (0.2F * sine(time * 2)));
      case Kind::heart: return draw_heart(canvas, bob, color::coral);
      case Kind::wings:
        canvas.glow(bob, 44, color::cream.faded(0.4F));
        for (const float side : {-1.0F, 1.0F}) wing(bob, side, 20, 2, color::cream);
        return;
      case Kind::ember:
        canvas.glow({}, 22, color::flame.faded(0.7F));
        canvas.circle(self.body.velocity * -0.035F, 4, color::coral);
        canvas.circle({}, 6, color::flame);
        return canvas.circle({}, 3, color::cream);
      default:
        canvas.rounded_rect(Rect::around({}, self.body.size), 4, color::wood);
        canvas.rect({-44, -6, 88, 3}, color::gold);
        return canvas.ring({0, 1}, 6, 3, color::cream);
    }
  }
};

}  // namespace

void draw_heart(takt::Canvas& canvas, Vec2 at, takt::Color fill) {
  for (const float side : {-4.5F, 4.5F}) canvas.circle(at + Vec2{side, -3}, 5.5F, fill);
  shape(canvas, {at + Vec2{-9.2F, 0}, at + Vec2{9.2F, 0}, at + Vec2{0, 10}}, fill);
}

void draw_spark(takt::Canvas& canvas, Vec2 at, float width) {
  canvas.glow(at, 18, color::gold.faded(0.4F));
  shape(canvas, {at + Vec2{0, -9}, at + Vec2{6 * width, 0}, at + Vec2{0, 9}, at + Vec2{-6 * width, 0}},
        color::gold);
  canvas.circle(at, 2, color::cream);
}

void draw_figures(takt::Canvas& canvas, const Stage& stage) {
  const takt::Moment now = canvas.moment();
  const Painter paint{canvas, stage.seconds};
  const Rect view = stage.camera.visible(now);
  for (const auto* group : {&stage.lifts, &stage.things}) {
    for (const Thing& thing : *group) {
      if (!view.overlaps(Rect::around(thing.body.at(), {200, 200}))) continue;
      const auto placed = canvas.transform({.offset = thing.body.position.at(now)});
      paint.thing(thing);
    }
  }
  for (const Hero& hero : stage.heroes) {
    if (!hero.in_play || hero.blinking) continue;
    const auto placed =
        canvas.transform({.offset = hero.body.position.at(now), .turns = hero.body.velocity.x / 12'000});
    paint.hero(hero, stage.run.wings);
  }
  for (const Particle& particle : stage.particles)
    canvas.circle(particle.position.at(now), 0.5F + (3 * particle.life),
                  particle.color.faded(2 * particle.life));
}

}  // namespace tower
