#pragma once

#include "takt/game.hpp"

namespace swarm {

/// A bullet hell. boss.cpp is its script, and bullets.cpp and rocks.cpp are its parallel systems.
takt::Game game();

}  // namespace swarm
