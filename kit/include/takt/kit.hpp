#pragma once

// Maps, sprites, moving, menus and translations, with all that a game's logic uses. Link to takt::kit.

#include "takt/gameplay.hpp"
#include "takt/kit/content.hpp"
#include "takt/kit/geometry.hpp"
#include "takt/kit/grid.hpp"
#include "takt/kit/properties.hpp"
#include "takt/kit/screens.hpp"
#include "takt/kit/sheet.hpp"
#include "takt/kit/sprite.hpp"
#include "takt/kit/tile_map.hpp"
#include "takt/kit/ui.hpp"
#include "takt/kit/words.hpp"
