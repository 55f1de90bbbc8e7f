#pragma once

#include "takt/game.hpp"

namespace vault {

/// A top-down puzzle of six rooms. mechanisms.cpp is the part to read.
takt::Game game();

}  // namespace vault
