#include <gmock/gmock.h>

#include "takt/camera.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"

namespace view_and_music_test {

TEST(CameraLimits, ACameraThatWasPushedAgainstThemComesAwayAtOnce) {
  for (const takt::Rules rules : {takt::Rules::version_2, takt::Rules::version_3}) {
    takt::World world{{.rules = rules}};
    auto& camera = world.make<takt::Camera>(takt::Camera{{100, 100}});
    camera.limits = takt::Rect{0, 0, 1000, 100};
    world.spawn([&]() -> takt::Task<> {
      for (;; co_await takt::next_frame())
        camera.position.set(camera.position.get() + takt::Vec2{takt::frame() <= 60 ? -2.0F : 2.0F, 0});
    });
    while (world.frame() < 61) world.step();
    EXPECT_EQ(camera.visible().x, rules == takt::Rules::version_2 ? 0 : 2);
  }
}

template <int Depth>
struct Quiet : takt::Scene<> {
  void enter() override {
    Depth == 0 ? audio().music().play(takt::TrackId{}) : audio().music().pause();
    if constexpr (Depth < 2) scenes().template push<Quiet<Depth + 1>>();
  }
  void update() override {
    if (Depth > 0) finish();
  }
  void leave() override { audio().music().resume(); }
};

TEST(MusicPause, LastsUntilEachSceneThatPausedHasResumed) {
  takt::Simulation simulation{{.scenes = takt::SceneList{}.add<Quiet<0>>("level")}};
  simulation.step();
  EXPECT_TRUE(simulation.audio().music().held().empty());
  simulation.step();
  EXPECT_EQ(simulation.audio().music().held().size(), 1);
}

}  // namespace view_and_music_test
