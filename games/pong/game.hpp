#pragma once

#include "takt/game.hpp"

namespace pong {

/// Pong, for one player or two. scenes.cpp shows the stack of scenes, and rules.cpp the match.
takt::Game game();

}  // namespace pong
