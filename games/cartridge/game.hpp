#pragma once

#include "takt/game.hpp"

namespace cartridge {

/// A piece in the style of a fantasy console: a cutscene, then a garden with an instrument and a gun.
takt::Game game();

}  // namespace cartridge
