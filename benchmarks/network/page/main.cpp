// Counts the guards that a browser holds in a network game. ./package also runs this, as a game with no
// guards.

#include <algorithm>
#include <cstdio>
#include <span>
#include <string_view>
#include <takt/host.hpp>

#include "../large_worlds.hpp"

int main(int argc, char** argv) {
  using namespace rollback_cost;
  const auto asks = [](std::string_view flag) { return flag == "--name=guards"; };
  if (std::ranges::any_of(std::span{argv, argv + argc}, asks))
    std::printf("%d guards hold 60 frames a second in a browser.\n", most_guards());
  return takt::host::run(game_of<Guarded>(0), argc, argv);
}
