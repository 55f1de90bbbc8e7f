#include "plants.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <takt/simulation.hpp>
#include <takt/takt.hpp>
#include <utility>
#include <variant>

namespace explorer_benchmark {
namespace {

bool fell(double now, double& last) { return now < std::exchange(last, now); }

constexpr std::array<Plant, 10> all_plants{{
    {"vault", "go back and shut the gate once the lock is open",
     [](const Watches& now, Memory&) { return now["lock.stage"] == 3 && now["gatehouse.open"] == 0; }},
    {"vault", "be in the first room when a twin lever springs back",
     [](const Watches& now, Memory& memory) {
       return fell(now["twins.east"], memory.last) && now["hero.room"] == 0;
     }},
    {"vault", "burn after the button has clicked",
     [](const Watches& now, Memory& memory) {
       if (now["furnace.clicked"] == 1) memory.count = 1;
       return memory.count == 1 && now["hero.heat"] == 24;
     }},
    {"pong", "keep up a rally of 20 returns",
     [](const Watches& now, Memory& memory) {
       const double speed = now["ball.x"] - std::exchange(memory.last, now["ball.x"]);
       if (std::abs(speed) > 100 || now["ball.x"] < 0 || now["ball.x"] > 960) memory.count = 0;
       if (speed != 0 && speed * std::exchange(memory.other, speed) < 0) ++memory.count;
       return memory.count == 20;
     }},
    {"cartridge", "clear two waves without a miss",
     [](const Watches& now, Memory& memory) {
       if (fell(now["seed.flying"], memory.last)) ++memory.count;
       return now["wave"] == 3 && memory.count <= 10;
     }},
    {"tower", "lose the last heart high on the stairs",
     [](const Watches& now, Memory&) {
       return now["level"] == 1 && now["hero.hearts"] == 0 && now["hero.y"] < 600;
     }},
    {"tower", "carry the wings back to the start",
     [](const Watches& now, Memory&) {
       return now["level"] == 2 && now["wings"] == 1 && now["hero.x"] < 80;
     }},
    {"tower", "stomp the moth with one heart left",
     [](const Watches& now, Memory& memory) {
       return fell(now["moth.health"], memory.last) && now["moth.health"] > 0 && now["hero.hearts"] == 1;
     }},
    {"swarm", "be hit while the boss is stunned",
     [](const Watches& now, Memory& memory) {
       return fell(now["ship.hull"], memory.last) && now["boss.stunned"] == 1;
     }},
    {"swarm", "come to the last phase", [](const Watches& now, Memory&) { return now["boss.phase"] == 3; }},
}};

takt::Task<> lie_in_wait(const takt::World& world, const Plant& plant) {
  for (Memory memory;; co_await takt::next_frame())
    if (plant.springs(Watches{world}, memory)) throw takt::Error{std::string{plant.name}};
}

}  // namespace

double Watches::operator[](std::string_view name) const {
  for (const takt::WatchView& view : views_)
    if (view.name() == name)
      return std::visit([](auto value) { return static_cast<double>(value); }, view.value());
  return std::numeric_limits<double>::quiet_NaN();
}

std::span<const Plant> plants() { return all_plants; }

takt::Game planted(takt::Game game, const Plant& plant) {
  // A checkpoint ends every task, and then calls this again.
  game.start = [start = game.start, &plant](takt::Simulation& simulation) {
    if (start) start(simulation);
    takt::World& world = simulation.world();
    world.spawn({.phase = takt::Phase::late}, lie_in_wait, world, plant);
  };
  return game;
}

}  // namespace explorer_benchmark
