#include <takt/scene_library.hpp>

// Unless it is told not to, g++ makes this unique in the process.
inline int unique_step = STEP;
#undef STEP_AT_RUN_TIME  // the linter reads this file together with others that include the header
#define STEP_AT_RUN_TIME unique_step

#include "counter.hpp"

struct Rich final : takt::Scene<double> {};

TAKT_SCENE_LIBRARY(scenes) {
  scenes.add<Counter>("counter");
  scenes.add<Rich>("rich");
}
