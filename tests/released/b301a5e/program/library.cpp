#include <takt/scene_library.hpp>

#include "tally.hpp"

TAKT_SCENE_LIBRARY(scenes) { scenes.add<released::Range<100>>("bonus"); }
