#include <array>
#include <bit>
#include <cstdint>
#include <takt/canvas.hpp>
#include <takt/toolkit.hpp>
#include <vector>

#include "support/errors.hpp"

namespace tween_test {
using namespace std::chrono_literals;
using namespace takt;
using testing::ElementsAreArray;

constexpr std::array<Easing, 19> curves{
    ease::linear,         ease::in_quad,      ease::out_quad,    ease::in_out_quad,  ease::in_cubic,
    ease::out_cubic,      ease::in_out_cubic, ease::in_sine,     ease::out_sine,     ease::in_out_sine,
    ease::in_back,        ease::out_back,     ease::in_out_back, ease::in_elastic,   ease::out_elastic,
    ease::in_out_elastic, ease::in_bounce,    ease::out_bounce,  ease::in_out_bounce};

// A frame is 100 ms in these tests.
struct Tweens : testing::Test {
  World world{{.frames_per_second = 10}};

  template <class T>
  std::vector<T> trace(const T& variable, int frames) {
    std::vector<T> values;
    for (int i = 0; i < frames; ++i) {
      world.step();
      values.push_back(variable);
    }
    return values;
  }
};

TEST(Ease, EveryCurveRunsFromZeroToOneWithoutAJump) {
  for (const Easing curve : curves) {
    EXPECT_THAT((std::array{curve(-1), curve(0), curve(1), curve(2)}), ElementsAreArray({0, 0, 1, 1}));
    for (int i = 0; i < 1000; ++i)
      ASSERT_NEAR(curve(static_cast<float>(i) / 1000), curve(static_cast<float>(i + 1) / 1000), 0.02F);
  }
}

TEST(Ease, CurvesHaveTheShapesOfTheirNames) {
  EXPECT_EQ(ease::in_quad(0.5F), 0.25F);
  EXPECT_EQ(ease::out_cubic(0.5F), 0.875F);
  EXPECT_EQ(ease::in_out_quad(0.75F), 0.875F);
  EXPECT_NEAR(ease::out_sine(1.0F / 3), 0.5F, 1e-6F);
  EXPECT_NEAR(ease::out_back(0.58F), 1.1F, 1e-3F);
  EXPECT_GT(ease::out_elastic(0.15F), 1.3F);
  EXPECT_NEAR(ease::out_bounce(2 / 5.5F), 1, 1e-6F);
  EXPECT_NEAR(ease::out_bounce(3 / 5.5F), 0.75F, 1e-6F);
}

TEST(Ease, CurvesGiveTheSameBitsWithEveryCompiler) {
  std::uint64_t digest = 0;
  for (const Easing curve : curves)
    for (int i = 0; i <= 997; ++i)
      digest = digest * 1099511628211U + std::bit_cast<std::uint32_t>(curve(static_cast<float>(i) / 997));
  EXPECT_EQ(digest, 16527327314190446975U);
}

TEST_F(Tweens, MoveEachFrameAndEndExactlyWhenAWaitWould) {
  float x = 10;
  std::int64_t ended = 0;
  world.spawn([&]() -> Task<> {
    co_await tween(x, 26, 400ms, ease::in_quad);
    ended = frame();
  });
  EXPECT_THAT(trace(x, 6), ElementsAreArray({10, 11, 14, 19, 26, 26}));
  EXPECT_EQ(ended, 5);
}

TEST_F(Tweens, InALoopDoNotDrift) {
  double x = 0;
  std::int64_t ended = 0;
  world.spawn([&]() -> Task<> {
    for (int i = 1; i <= 100; ++i) co_await tween(x, i, 130ms);
    ended = frame();
  });
  EXPECT_TRUE(std::ranges::is_sorted(trace(x, 140)));
  EXPECT_EQ(ended, 131);
  EXPECT_EQ(x, 100);
}

TEST_F(Tweens, OfNoDurationJumpAtOnce) {
  Vec2 at;
  world.spawn([&]() -> Task<> { co_await tween(at, {3, 4}, 0s); });
  world.step();
  EXPECT_EQ(at, (Vec2{3, 4}));
}

TEST_F(Tweens, OnASignalStartWhereTheOneBeforeEnded) {
  auto& level = world.make<Signal<int>>();
  world.spawn([&]() -> Task<> {
    co_await tween(level, 100, 200ms);
    co_await tween(level, 0, 400ms);
  });
  EXPECT_THAT(trace(level.get(), 7), ElementsAreArray({0, 50, 100, 75, 50, 25, 0}));
}

TEST_F(Tweens, OnASmoothValueCanBeDrawnBetweenFrames) {
  Smooth<float> x;
  world.spawn([&]() -> Task<> { co_await tween(x, 8, 200ms); });
  trace(x.get(), 2);
  EXPECT_EQ(x.at({2, 0.5F}), 2);
}

TEST_F(Tweens, StopWholeNumbersAndColoursAtTheEndsOfTheirRange) {
  Color color{0, 255, 0, 255};
  std::uint64_t count = 10;
  world.spawn([&]() -> Task<> {
    co_await all(tween(color, rgb(0xff0064), 1s, ease::out_back), tween(count, 0, 1s, ease::out_back));
  });
  trace(count, 7);
  EXPECT_EQ(color, (Color{255, 0, 110, 255}));
  EXPECT_EQ(count, 0U);
}

TEST_F(Tweens, FollowTheSpeedAndPauseOfTheirScope) {
  int x = 0;
  Scope scope{world};
  scope.spawn([&]() -> Task<> { co_await tween(x, 80, 400ms); });
  EXPECT_THAT(trace(x, 2), ElementsAreArray({0, 20}));
  scope.set_speed(0.5);
  EXPECT_THAT(trace(x, 2), ElementsAreArray({30, 40}));
  PauseToken pause = scope.pause();
  EXPECT_THAT(trace(x, 2), ElementsAreArray({40, 40}));
  pause.release();
  EXPECT_THAT(trace(x, 5), ElementsAreArray({50, 60, 70, 80, 80}));
}

TEST_F(Tweens, LeaveTheVariableWhereItIsWhenCancelledAndRewind) {
  int& x = world.make<int>(0);
  const TaskHandle task = world.spawn([&]() -> Task<> { co_await tween(x, 40, 400ms); });
  trace(x, 2);
  const Snapshot saved = world.snapshot();
  task.cancel();
  EXPECT_THAT(trace(x, 2), ElementsAreArray({10, 10}));
  world.restore(saved);
  EXPECT_THAT(trace(x, 3), ElementsAreArray({20, 30, 40}));
}

TEST_F(Tweens, RefuseANullEasingAndADurationThatIsNoNumber) {
  float x = 0;
  EXPECT_ERROR((void)tween(x, 1, 1s, nullptr), "easing");
  EXPECT_ERROR((void)tween(x, 1, Seconds{std::numeric_limits<double>::quiet_NaN()}), "NaN");
}

TEST_F(Tweens, ToggleSwitchesAtOnceThenOnItsIntervalAndPutsTheOldValueBack) {
  bool visible = true;
  world.spawn([&]() -> Task<> { co_await timeout(500ms, toggle(visible, 200ms)); });
  EXPECT_THAT(trace(visible, 7), ElementsAreArray({false, false, true, true, false, true, true}));
}

TEST_F(Tweens, ToggleTakesAnyTwoValuesAndASignal) {
  auto& lamp = world.make<Signal<char>>('a');
  world.spawn([&]() -> Task<> { co_await toggle(lamp, 'b', 1ms); });
  EXPECT_THAT(trace(lamp.get(), 4), ElementsAreArray({'b', 'a', 'b', 'a'}));
}

TEST_F(Tweens, ToggleRefusesAnIntervalOfZero) {
  bool flag = false;
  world.spawn([&]() -> Task<> { co_await toggle(flag, 0s); });
  EXPECT_ERROR(world.step(), "interval above zero");
}

}  // namespace tween_test
