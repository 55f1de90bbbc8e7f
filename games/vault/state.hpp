#pragma once

#include <array>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/smooth.hpp"
#include "takt/takt.hpp"
#include "vault/map.hpp"

namespace vault {

inline constexpr float arms_reach = 36;
inline constexpr float plate_radius = 20;
inline constexpr float ward_radius = 56;
inline constexpr int deadly_heat = 24;

struct Hero {
  takt::Smooth<Vec2> position = at(2, 6);
  Vec2 facing{1, 0};
  Room room = Room::gatehouse;
  takt::Sum<int> wards;  // how many circles of immunity cover the hero
  int heat = 0;
};

struct Lever {
  Vec2 position;
  takt::Signal<bool> on{};
};

struct Plate {
  Vec2 position;
  takt::Signal<bool> down{};
};

struct Door {
  Vec2 position;
  takt::Signal<bool> open{};
  float gap = 0;  // from 0 to 1, as it slides
};

struct Wisp {
  takt::Smooth<Vec2> position;
  bool awake = false;
  bool warding = false;
};

struct Gatehouse {
  std::array<Lever, 3> levers{{{at(2, 2)}, {at(4, 2)}, {at(6, 2)}}};
  Lever master{at(8, 6)};
  Door door{at(10, 4)};
};

struct Lock {
  Plate sun{at(18, 6)};
  Plate moon{at(13, 2)};
  Plate star{at(18, 2)};
  int stage = 0;
  Door door{at(21, 4)};
};

struct Twins {
  Lever west{at(23, 2)};
  Lever east{at(29, 4)};
  float time_left = 0;  // in seconds
  Door door{at(24, 8)};
};

struct Census {
  takt::Sum<int> came;
  takt::Sum<int> left;
  takt::Signal<int> inside;
};

struct Roost {
  Lever lever{at(27, 12)};
  std::array<Wisp, 3> wisps{{{at(29.5F, 10)}, {at(29.5F, 11.5F)}, {at(29.5F, 13)}}};
  Census census;
  Door door{at(21, 12)};
};

struct Furnace {
  Plate button{at(11.5F, 10)};
  float charge = 0;  // in seconds
  takt::Pulse clicked;
};

struct Treasury {
  Door door{at(10, 12)};
  Vec2 gem = at(4, 11.5F);
  takt::Signal<bool> won;
};

struct Vault {
  Hero hero;
  Gatehouse gatehouse;
  Lock lock;
  Twins twins;
  Roost roost;
  Furnace furnace;
  Treasury treasury;
  double seconds = 0;
};

// Pointers to all things of a kind, in a vault that may be const.

auto levers_of(auto& vault) {
  auto& [first, second, third] = vault.gatehouse.levers;
  return std::array{&first,
                    &second,
                    &third,
                    &vault.gatehouse.master,
                    &vault.twins.west,
                    &vault.twins.east,
                    &vault.roost.lever};
}

auto plates_of(auto& vault) {
  return std::array{&vault.lock.sun, &vault.lock.moon, &vault.lock.star, &vault.furnace.button};
}

auto doors_of(auto& vault) {
  return std::array{&vault.gatehouse.door, &vault.lock.door, &vault.twins.door, &vault.roost.door,
                    &vault.treasury.door};
}

/// Each spawns its tasks into the current scope.
void start_hero(Vault& vault, const takt::Controls& controls, takt::Audio& audio);
void start_mechanisms(Vault& vault, takt::Audio& audio);

void draw(const Vault& vault, takt::Canvas& canvas);

}  // namespace vault
