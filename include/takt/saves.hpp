#pragma once

// Saves for a loop: the file, loading it, and the slots. Link `takt::saves`. docs/saves.md is the guide.

#include "takt/saves/loader.hpp"
#include "takt/saves/save.hpp"
#include "takt/saves/store.hpp"
