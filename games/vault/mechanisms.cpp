// The vault's puzzles, room by room. Each is a task that reads like its description.
#include <algorithm>

#include "vault/state.hpp"

namespace vault {
namespace {

using namespace std::chrono_literals;
using takt::Task;
using takt::Tone;
using takt::Wave;

float elapsed() { return static_cast<float>(takt::dt()); }

// The gate is open while the levers stand on, off, on, and the master lever is on.
Task<> gate(Gatehouse& room) {
  const auto& [first, second, third] = room.levers;
  for (;;) {
    room.door.open.set(first.on.get() && !second.on.get() && third.on.get() && room.master.on.get());
    co_await takt::next_frame();
  }
}

// Whether `right` is the next plate to be trodden on, of these two.
Task<bool> next_plate_is(const Plate& right, const Plate& wrong) {
  auto trodden = co_await takt::any(right.down.rose(), wrong.down.rose());
  co_return trodden.index() == 0;
}

// Sun, then moon, then star. A wrong plate starts the lock over.
Task<> three_stage_lock(Lock& lock, takt::Audio& audio) {
  const auto reach_stage = [&](int stage) {
    lock.stage = stage;
    audio.play(Tone{.hertz = 110 + 220 * static_cast<float>(stage), .seconds = 0.4F});
  };
  for (;; reach_stage(0)) {
    co_await lock.sun.down.rose();
    reach_stage(1);
    if (!co_await next_plate_is(lock.moon, lock.star)) continue;
    reach_stage(2);
    if (co_await next_plate_is(lock.star, lock.sun)) break;
  }
  reach_stage(3);
  lock.door.open.set(true);
}

// The other lever, if it is pulled within ten seconds.
Task<bool> pulled_in_time(Twins& room, const Lever& other) {
  room.time_left = 10;
  const auto stop_clock = takt::defer([&] { room.time_left = 0; });
  auto first =
      co_await takt::any(takt::until(other.on), takt::during(10s, [&] { room.time_left -= elapsed(); }));
  co_return first.index() == 0;
}

// Pull both levers within ten seconds, or the first springs back.
Task<> twin_levers(Twins& room, takt::Audio& audio) {
  for (;;) {
    auto first = co_await takt::any(room.west.on.rose(), room.east.on.rose());
    if (co_await pulled_in_time(room, first.index() == 0 ? room.east : room.west)) break;
    (first.index() == 0 ? room.west : room.east).on.set(false);
    audio.play(Tone{.hertz = 200, .seconds = 0.4F, .wave = Wave::saw, .slide = -140});
  }
  room.door.open.set(true);
}

// Whoever has this task is counted as they come and go.
Task<> be_counted(const takt::Smooth<Vec2>& position, Census& census) {
  const auto inside = [&] { return area_of(Room::roost).contains(position.get()); };
  for (;;) {
    co_await takt::until(inside);
    census.came.add(1);
    co_await takt::until([&] { return !inside(); });
    census.left.add(1);
  }
}

// The roost knows how many are in it, and opens for four.
Task<> count_heads(Roost& room) {
  Census& census = room.census;
  for (;;) {
    census.inside.set(census.inside.get() + census.came.get() - census.left.get());
    if (census.inside.get() == 4) room.door.open.set(true);
    co_await takt::next_frame();
  }
}

// A circle of immunity keeps no list of who is inside. Each frame it adds one to whoever is.
Task<> ward(Wisp& wisp, Hero& hero, Vec2 post, double lag) {
  wisp.warding = true;
  for (double turns = 0;; turns += takt::dt() / 7) {
    const double eased_lag = std::min(turns, lag);
    wisp.position.set(post + Vec2{0, 62 * takt::sine(turns - eased_lag)});
    if (near(wisp.position.get(), hero.position.get(), ward_radius)) hero.wards.add(1);
    co_await takt::next_frame();
  }
}

Task<> fly(Wisp& wisp, Vec2 goal) {
  const float stride = 170 * elapsed();
  while (!near(wisp.position.get(), goal, stride)) {
    wisp.position.set(wisp.position.get() + normalized(goal - wisp.position.get()) * stride);
    co_await takt::next_frame();
  }
}

// A free wisp waits in the roost until the door opens, then takes its post over the fire.
Task<> free_wisp(Vault& vault, Wisp& wisp, float number) {
  co_await fly(wisp, at(23 + 1.5F * number, 13.6F));
  co_await takt::until(vault.roost.door.open);
  co_await takt::wait(0.5s);
  co_await fly(wisp, vault.roost.door.position);
  const Vec2 post = at(13.4F + 2.1F * number, 11.5F);
  co_await fly(wisp, post);
  co_await ward(wisp, vault.hero, post, 0.1 * (2 - number));
}

// Where this lever stands does not matter, only that it moves: on wakes a wisp, and off sets it free.
Task<> wisp_lever(Vault& vault, takt::Audio& audio) {
  const takt::Signal<bool>& on = vault.roost.lever.on;
  float number = 0;
  for (Wisp& wisp : vault.roost.wisps) {
    co_await on.rose();
    wisp.awake = true;
    audio.play(Tone{.hertz = 660, .seconds = 0.3F, .wave = Wave::sine});

    co_await on.fell();
    takt::current_scope().spawn(free_wisp, vault, wisp, float{number++});
    audio.play(Tone{.hertz = 660, .seconds = 0.5F, .wave = Wave::sine, .slide = 660});
  }
}

// Fire heats a hero whom no circle covers, and sends one who burns back to the door.
Task<> fire(Hero& hero, takt::Audio& audio) {
  for (;;) {
    const bool burning = tile_at(hero.position.get()) == '^' && hero.wards.get() == 0;
    hero.heat = std::max(0, hero.heat + (burning ? 1 : -1));
    if (hero.heat == deadly_heat) {
      hero.position.teleport(at(20, 12));
      audio.play(Tone{.hertz = 3000, .seconds = 0.5F, .wave = Wave::noise, .slide = -2500});
    }
    co_await takt::next_frame();
  }
}

// The button hums while it is held, and clicks after one second.
Task<> slow_button(Furnace& room, takt::Audio& audio) {
  for (;;) {
    co_await room.button.down.rose();
    const takt::Note hum{audio, Tone{.hertz = 140, .seconds = 1, .volume = 0.3F, .slide = 140}};
    auto end =
        co_await takt::any(room.button.down.fell(), takt::during(1s, [&] { room.charge += elapsed(); }));
    if (end.index() == 1) room.clicked.emit();
    room.charge = 0;
  }
}

// The treasury listens for that click, a room away.
Task<> treasury(Treasury& room, const takt::Pulse& click, const Hero& hero, takt::Audio& audio) {
  co_await click;
  room.door.open.set(true);
  co_await takt::until([&] { return near(hero.position.get(), room.gem, arms_reach); });
  room.won.set(true);
  for (const float hertz : {523.0F, 659.0F, 784.0F, 1047.0F}) {
    audio.play(Tone{.hertz = hertz, .seconds = 0.9F});
    co_await takt::wait(130ms);
  }
}

Task<> slide_door(Door& door, takt::Audio& audio) {
  for (;;) {
    co_await takt::until([&] { return door.gap != (door.open.get() ? 1.0F : 0.0F); });
    if (door.gap == 0 || door.gap == 1)
      audio.play(Tone{.hertz = 70, .seconds = 0.5F, .wave = Wave::saw, .slide = 60});
    door.gap = std::clamp(door.gap + (door.open.get() ? 3.0F : -3.0F) * elapsed(), 0.0F, 1.0F);
    co_await takt::next_frame();
  }
}

}  // namespace

void start_mechanisms(Vault& vault, takt::Audio& audio) {
  takt::Scope& scope = takt::current_scope();
  scope.spawn(gate, vault.gatehouse);
  scope.spawn(three_stage_lock, vault.lock, audio);
  scope.spawn(twin_levers, vault.twins, audio);
  scope.spawn(wisp_lever, vault, audio);
  scope.spawn(count_heads, vault.roost);
  scope.spawn(be_counted, vault.hero.position, vault.roost.census);
  for (const Wisp& wisp : vault.roost.wisps) scope.spawn(be_counted, wisp.position, vault.roost.census);
  scope.spawn({.phase = takt::Phase::late}, fire, vault.hero, audio);
  scope.spawn(slow_button, vault.furnace, audio);
  scope.spawn(treasury, vault.treasury, vault.furnace.clicked, vault.hero, audio);
  for (Door* door : doors_of(vault)) scope.spawn(slide_door, *door, audio);
}

}  // namespace vault
