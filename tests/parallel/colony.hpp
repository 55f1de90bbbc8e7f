#pragma once

#include <cstddef>
#include <cstdint>
#include <takt/stage.hpp>
#include <takt/takt.hpp>

namespace parallel_support {

struct Ant {
  double x = 0;
  std::uint64_t meals = 0;
};

struct Crumb {
  int size = 0;
};

/// A small game with every shape of system, whose result depends on the order of all its actions.
struct Colony {
  struct Bite {
    takt::Handle<Crumb> crumb;
    std::size_t ant;
    Crumb* target(Colony& colony) const { return colony.crumbs.get(crumb); }
    void apply(Colony& colony, Crumb& bitten) const {
      colony.history = (colony.history * 31) + ant;
      ++colony.ants[ant].meals;
      if (--bitten.size == 0) colony.crumbs.remove(crumb);
    }
  };

  struct Drop {
    int size;
    void apply(Colony& colony) const { colony.crumbs.add(size); }
  };

  static void walk(const Colony& colony, std::size_t i, Ant& ant, takt::Tick& tick) {
    const Ant& leader = colony.ants[(i + 1) % colony.ants.size()];
    ant.x += ((leader.x - ant.x) * tick.dt()) + tick.random(-1.0, 1.0);
  }

  static void lure(const Colony& colony, takt::Handle<Crumb> crumb, const Crumb& /*item*/, takt::Tick& tick,
                   takt::ActionBuffer<Bite>& actions) {
    for (int n = tick.random(0, 3); n > 0; --n)
      actions.push(Bite{crumb, tick.random(0U, colony.ants.size() - 1)});
  }

  static void drop(const Colony& /*colony*/, takt::Tick& tick, takt::ActionBuffer<Drop>& actions) {
    for (int n = 0; n < 40; ++n) actions.push(Drop{tick.random(1, 8)});
  }

  explicit Colony(std::size_t ant_count) : ants(ant_count) {
    stage.add_update("walk", &Colony::ants, walk);
    takt::System& luring = stage.add_each("lure", &Colony::crumbs, lure);
    stage.add("drop", drop).before(luring);
    stage.start(takt::Phase::physics);

    takt::watch("history", history);
    takt::watch("skipped", [this] { return stage.skipped(); });
    takt::watch("ants", [this] {
      double sum = 0;
      for (const Ant& ant : ants) sum = (sum * 0.999) + ant.x + static_cast<double>(ant.meals);
      return sum;
    });
  }

  takt::vector<Ant> ants;
  takt::Pool<Crumb> crumbs;
  std::uint64_t history = 0;
  takt::Stage<Colony> stage{"colony", *this};
};

/// Has enough ants that their copies are written back on the threads too.
inline std::uint64_t colony_checksum(takt::Executor* executor) {
  takt::World world{{.seed = 7, .executor = executor}};
  world.make<Colony>(9001U);
  for (int i = 0; i < 12; ++i) world.step();
  return world.checksum();
}

inline constexpr std::uint64_t pinned_colony_checksum = 5898971328034959080;

}  // namespace parallel_support
