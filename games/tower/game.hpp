#pragma once

#include <filesystem>

#include "takt/game.hpp"

namespace tower {

/// A platformer for one or two players. hero.cpp, enemies.cpp and moth.cpp are the parts to read.
/// `assets` is the folder that holds levels/ and sounds/.
takt::Game game(const std::filesystem::path& assets);

}  // namespace tower
