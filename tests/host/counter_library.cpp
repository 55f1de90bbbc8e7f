#include <takt/scene_library.hpp>

#include "counter.hpp"

struct Rich final : takt::Scene<double> {};

TAKT_SCENE_LIBRARY(scenes) {
  scenes.add<Counter>("counter");
  scenes.add<Rich>("rich");
}
