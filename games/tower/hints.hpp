#pragma once

#include "takt/explorer/hints.hpp"

namespace tower {

/// The way up does not depend on sparks, on a partner or on the menus, so the explorer need not try each way
/// again for them.
inline takt::ExploreHints hints() {
  return {.position = {{"hero.x", 32}, {"hero.y", 32}},
          .ignore = {"sparks", "partner.x", "partner.y", "times", "digest"},
          .avoid = {takt::Action::pause}};
}

}  // namespace tower
