#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "support/errors.hpp"
#include "takt/controls.hpp"
#include "takt/input_mapper.hpp"
#include "takt/pacer.hpp"
#include "takt/smooth.hpp"
#include "takt/takt.hpp"

namespace pacing_test {

using namespace std::chrono_literals;
using takt::Seconds;

TEST(Pacer, ANoisyDisplayAtTheLogicsRateRunsOneStepAFrame) {
  takt::Pacer pacer{60};
  std::mt19937 random{1};
  double late = 0;
  for (int frame = 0; frame < 100'000; ++frame) {
    const double was = std::exchange(late, std::uniform_real_distribution{-0.0002, 0.0002}(random));
    ASSERT_EQ(pacer.advance(Seconds{1.0 / 60 + late - was}).steps, 1) << frame;
  }
}

TEST(Pacer, KeepsRealTimeOnAnyDisplay) {
  for (const double hertz : {30.0, 50.0, 59.94, 60.0, 62.0, 75.0, 144.0}) {
    takt::Pacer pacer{60};
    int steps = 0;
    for (int frame = 0; frame < 20'000; ++frame) steps += pacer.advance(Seconds{1 / hertz}).steps;
    EXPECT_NEAR(steps, 20'000 / hertz * 60, 2) << hertz;
  }
}

TEST(Pacer, AWalkerMovesEvenlyOnADisplayThatIsALittleOff) {
  for (const double hertz : {59.94, 60.05, 29.97, 62.0}) {
    takt::Pacer pacer{60};
    std::mt19937 random{1};
    double late = 0;
    float blend = 0;
    for (int frame = 0; frame < 5000; ++frame) {
      const double was = std::exchange(late, std::uniform_real_distribution{-0.0001, 0.0001}(random));
      const takt::Pace pace = pacer.advance(Seconds{1 / hertz + late - was});
      const float moved = static_cast<float>(pace.steps) + pace.blend - std::exchange(blend, pace.blend);
      ASSERT_NEAR(moved, 60 / hertz, 0.04) << hertz << " Hz, picture " << frame;
    }
  }
}

TEST(Pacer, RunsALittleSlowInEvenMotion) {
  takt::Pacer pacer{60};
  pacer.set_speed(0.98);
  float blend = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const takt::Pace pace = pacer.advance(Seconds{1.0 / 60});
    ASSERT_NEAR(static_cast<float>(pace.steps) + pace.blend - std::exchange(blend, pace.blend), 0.98, 0.001);
  }
  EXPECT_THROW(pacer.set_speed(0), takt::Error);
}

TEST(Pacer, AnHourOfSleepIsDroppedAndReported) {
  takt::Pacer pacer{60};
  const takt::Pace pace = pacer.advance(1h);
  EXPECT_EQ(pace.steps, 5);
  EXPECT_NEAR(pace.dropped.count(), 3600 - 5.0 / 60, 1e-6);
  EXPECT_EQ(pacer.advance(Seconds{1.0 / 60}).steps, 1);
}

TEST(Pacer, StepsThatCostTwiceTheirPeriodDoNotSpiral) {
  takt::Pacer pacer{60};
  takt::Pace pace{.steps = 1};
  for (int frame = 0; frame < 50; ++frame) pace = pacer.advance(Seconds{pace.steps * 2.0 / 60});
  EXPECT_EQ(pace.steps, 5);
  EXPECT_NEAR(pace.dropped.count(), 5.0 / 60, 1e-9);
}

TEST(Pacer, RefusesNonsense) {
  EXPECT_ERROR(takt::Pacer{0}, "1 or more");
  EXPECT_ERROR(static_cast<void>(takt::Pacer{60}.advance(-1s)), "steady clock");
  EXPECT_ERROR(static_cast<void>(takt::Pacer{60}.advance(Seconds{NAN})), "finite");
}

TEST(Pacer, OnePressBeforeFramesOfNoneNoneAndThreeStepsIsSeenOnce) {
  takt::World world;
  auto& controls = world.make<takt::Controls>();
  takt::InputMapper mapper{takt::Bindings{}};
  takt::Pacer pacer{60};
  mapper.key(takt::Key::space, true);

  std::vector<bool> seen;
  for (const auto elapsed : {2ms, 2ms, 55ms}) {
    for (int steps = pacer.advance(elapsed).steps; steps > 0; --steps) {
      controls.feed(mapper.take());
      world.step();
      seen.push_back(static_cast<bool>(controls[takt::Action::confirm].pressed()));
    }
  }
  EXPECT_THAT(seen, testing::ElementsAre(true, false, false));
}

takt::Task<> walk_then_teleport(takt::Smooth<float>& x) {
  for (int frame = 0; frame < 30; ++frame) {
    x.set(x.get() + 6);
    x.set(x.get() + 6);
    co_await takt::next_frame();
  }
  x.teleport(5000);
}

TEST(Smooth, MovesEvenlyAt144HertzAndTeleportsAtOnce) {
  takt::World world;
  auto& x = world.make<takt::Smooth<float>>();
  world.spawn(walk_then_teleport, x);
  world.step();
  takt::Pacer pacer{60};
  for (float shown = 0; world.frame() < 40;) {
    const takt::Pace pace = pacer.advance(Seconds{1.0 / 144});
    if (pace.steps > 0) world.step();
    const float before = std::exchange(shown, x.at({world.frame(), pace.blend}));
    EXPECT_NEAR(shown, world.frame() <= 30 ? before + 5 : 5000, 0.001);
  }
}

}  // namespace pacing_test
