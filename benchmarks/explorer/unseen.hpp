#pragma once

#include <takt/game.hpp>
#include <vector>

namespace explorer_benchmark {

/// Five games that the explorer is never tuned on. Each has one fault, and hardly a watch.
std::vector<takt::Game> unseen_games();

}  // namespace explorer_benchmark
