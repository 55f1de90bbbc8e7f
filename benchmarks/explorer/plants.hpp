#pragma once

#include <span>
#include <string_view>
#include <takt/game.hpp>
#include <takt/inspect.hpp>
#include <vector>

namespace explorer_benchmark {

/// The watches of one frame, as numbers.
class Watches {
 public:
  explicit Watches(const takt::World& world) : views_(takt::WorldView{world}.watches()) {}
  /// Not a number, if there is no such watch.
  double operator[](std::string_view name) const;

 private:
  std::vector<takt::WatchView> views_;
};

/// What a planted fault remembers. No watch and no `co_await` shows it, so the explorer gets no help from it.
struct Memory {
  double last = 0;
  double other = 0;
  int count = 0;
};

struct Plant {
  std::string_view game;
  std::string_view name;
  bool (*springs)(const Watches& now, Memory& memory);
};

std::span<const Plant> plants();

/// A copy of the game with a task that throws the plant's name when it springs.
takt::Game planted(takt::Game game, const Plant& plant);

}  // namespace explorer_benchmark
