#pragma once

#include <filesystem>

#include "takt/game.hpp"

namespace grove {

takt::Game game(const std::filesystem::path& content);

}  // namespace grove
