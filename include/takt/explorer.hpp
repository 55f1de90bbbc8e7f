#pragma once

// Takt plays a game by itself, in search of faults or of a goal. Link `takt::explorer`; see
// docs/exploring.md.

#include "takt/explorer/explore.hpp"
#include "takt/explorer/hints.hpp"
#include "takt/explorer/to_script.hpp"
