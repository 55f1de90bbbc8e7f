// The hero, and how hands and feet work levers and plates.
#include <algorithm>

#include "vault/state.hpp"

namespace vault {
namespace {

constexpr float walking_speed = 150;

bool blocked(const Vault& vault, Vec2 place) {
  constexpr float half = 9;
  const auto solid = [&](Vec2 corner) {
    return tile_at(place + corner) == '#' || tile_at(place + corner) == ':';
  };
  const auto shut = [&](const Door* door) {
    return !door->open.get() &&
           Rect::around(door->position, {tile + 2 * half, tile + 2 * half}).contains(place);
  };
  return std::ranges::any_of(
             std::array<Vec2, 4>{{{-half, -half}, {half, -half}, {-half, half}, {half, half}}}, solid) ||
         std::ranges::any_of(doors_of(vault), shut);
}

// One axis at a time, so that the hero slides along walls. One who just misses a doorway is nudged into it.
Vec2 slide(const Vault& vault, Vec2 from, Vec2 step) {
  if (!blocked(vault, from + step)) return from + step;
  const Vec2 sideways = takt::normalized({step.y, step.x});
  for (const float side : {12.0F, -12.0F})
    if (!blocked(vault, from + step + sideways * side) && !blocked(vault, from + sideways * (side / 8)))
      return from + sideways * (side / 8);
  return from;
}

takt::Task<> walk(Vault& vault, const takt::Controls& controls) {
  Hero& hero = vault.hero;
  for (;;) {
    const Vec2 step = controls.movement() * walking_speed * static_cast<float>(takt::dt());
    if (step != Vec2{}) hero.facing = normalized(step);
    hero.position.set(slide(vault, slide(vault, hero.position.get(), {step.x, 0}), {0, step.y}));

    for (std::size_t room = 0; room < rooms.size(); ++room)
      if (rooms[room].contains(hero.position.get())) hero.room = static_cast<Room>(room);
    for (Plate* plate : plates_of(vault))
      plate->down.set(near(hero.position.get(), plate->position, plate_radius));
    co_await takt::next_frame();
  }
}

takt::Task<> pull_levers(Vault& vault, const takt::Controls& controls, takt::Audio& audio) {
  for (;;) {
    co_await controls[takt::Action::confirm].pressed();
    for (Lever* lever : levers_of(vault)) {
      if (!near(vault.hero.position.get(), lever->position, arms_reach)) continue;
      lever->on.set(!lever->on.get());
      audio.play(takt::Tone{
          .hertz = lever->on.get() ? 150.0F : 220.0F, .seconds = 0.07F, .wave = takt::Wave::square});
    }
  }
}

}  // namespace

void start_hero(Vault& vault, const takt::Controls& controls, takt::Audio& audio) {
  // In the input phase, so that the mechanisms see in the same frame what the hero did.
  takt::current_scope().spawn({.phase = takt::Phase::input}, walk, vault, controls);
  takt::current_scope().spawn({.phase = takt::Phase::input}, pull_levers, vault, controls, audio);
}

}  // namespace vault
