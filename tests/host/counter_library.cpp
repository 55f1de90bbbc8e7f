#include <takt/scene_library.hpp>
#include <takt/takt.hpp>

namespace {

struct Counter final : takt::Scene<> {
  takt::Task<> run() override {
    int count = 0;
    takt::watch("count", count);
    for (;;) {
      co_await input()[takt::Action::confirm].pressed();
      count += STEP;
    }
  }
};

}  // namespace

TAKT_SCENE_LIBRARY(scenes) { scenes.add<Counter>("counter"); }
