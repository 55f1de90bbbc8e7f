// Turns a level's letters into things.
#include "tower/stage.hpp"

#include <algorithm>

#include "takt/kit/geometry.hpp"

namespace tower {
namespace {

struct Recipe {
  Kind kind;
  Thing::Behaviour behaviour;
  Vec2 size;
};

constexpr std::array<Recipe, 11> recipes{{
    {Kind::door, door, {24, 32}},
    {Kind::keeper, keeper, {110, 200}},  // how near one must come to be spoken to
    {Kind::lantern, lantern, {40, 160}},
    {Kind::spring, spring, {26, 16}},
    {Kind::spark, spark, {28, 28}},
    {Kind::heart, heart, {28, 28}},
    {Kind::wings, wings, {32, 32}},
    {Kind::beetle, beetle, {26, 20}},
    {Kind::bat, bat, {24, 18}},
    {Kind::gargoyle, gargoyle, {26, 30}},
    {Kind::moth, moth, {60, 40}},
}};

void place(Stage& stage, Kind kind, Vec2 middle) {
  if (kind == Kind::ferry || kind == Kind::elevator)
    stage.lifts.add(stage, lift, kind, Body{middle + Vec2{0, -10}, {3 * tile, 12}});
  for (const Recipe& recipe : recipes) {
    if (recipe.kind != kind) continue;
    const float down_to_floor = std::max(tile - recipe.size.y, 0.0F) / 2;
    stage.things.add(stage, recipe.behaviour, kind, Body{middle + Vec2{0, down_to_floor}, recipe.size});
  }
}

std::uint64_t digest_of(const Stage& stage) {
  takt::Digest sum;
  for (const Hero& hero : stage.heroes)
    sum.add(hero.body.position, hero.body.velocity, hero.hearts, hero.frames_in_air, hero.may_flap,
            hero.in_play);
  for (const Thing& thing : stage.lifts) sum.add(thing.body.position);
  for (const Thing& thing : stage.things) sum.add(thing.kind, thing.body.position, thing.pose);
  const takt::Smooth<Vec2>& eye =
      stage.camera.position;  // as `follow_heroes` sees it, also beyond the limits
  return sum.add(stage.checkpoint, eye, stage.particles.size(), stage.cleared).value();
}

Task<> keep_time(Stage& stage) {
  for (;; co_await takt::next_frame()) {
    stage.seconds += takt::dt();
    if (!stage.at_ease()) stage.run.seconds += takt::dt();
  }
}

}  // namespace

Stage::Stage(const Level& map, Run& attempt, takt::Controls& controls, takt::Audio& speaker,
             const takt::Together& company)
    : level(map), run(attempt), input(controls), audio(speaker), together(company) {
  const bool with_guest = together.is_shared();
  for (std::size_t seat = 0; seat < (with_guest ? 2 : run.players); ++seat) {
    Hero& hero = heroes.emplace_back();
    hero.seat = &input.seat(seat);
    hero.cloak = seat == 0 ? color::coral : color::mint;
    hero.body.position.teleport(level.start + Vec2{seat == 0 ? 6.0F : -6.0F, 0});
    if (with_guest && seat == 1) {
      scope.spawn(visit, hero, *this);
    } else {
      scope.spawn(live, hero, *this);
    }
    scope.spawn({.phase = takt::Phase::physics}, fall, hero, *this);
  }
  if (heroes.size() == 2) scope.spawn(keep_together, heroes[0], heroes[1], *this);

  for (int row = 0; row < level.height(); ++row)
    for (int column = 0; column < level.width(); ++column)
      place(*this, level.at(column, row), middle_of(column, row));

  camera.limits = level.area();
  camera.zoom.teleport(1.25F);
  camera.position.teleport(level.start);
  scope.spawn({.phase = takt::Phase::late}, follow_heroes, *this);
  scope.spawn({.phase = takt::Phase::late}, drift_particles, *this);
  scope.spawn(keep_time, *this);

  takt::watch("hero", heroes[0].body.position);
  takt::watch("hero.hearts", heroes[0].hearts);
  takt::watch("partner", heroes.back().body.position);
  takt::watch("talking", talking);
  takt::watch("moth.health", [this] { return boss_health.value_or(0); });
  takt::watch("digest", [this] { return digest_of(*this); });
}

Vec2 Stage::nearest_hero(Vec2 point) const {
  const auto distance = [&](const Hero& hero) { return takt::kit::distance(hero.body.at(), point); };
  return std::ranges::min_element(heroes, {}, distance)->body.at();
}

Hero* Stage::hero_touching(const Body& body) {
  for (Hero& hero : heroes)
    if (hero.in_play && hero.body.touches(body)) return &hero;
  return nullptr;
}

}  // namespace tower
