#include <cmath>
#include <takt/gameplay.hpp>
#include <takt/inspect.hpp>
#include <takt/session.hpp>
#include <takt/takt.hpp>
#include <takt/toolkit.hpp>
#include <vector>

#include "replay/quirks.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"

namespace rules_test {
using namespace std::chrono_literals;
using namespace takt;
using testing::Each;
using testing::FloatNear;
using testing::Pointwise;

// The values for version 1 are those that the first release gives.
struct UnderRules : testing::TestWithParam<Rules> {
  template <class T>
  static T expected(T version_1, T version_2) {
    return GetParam() == Rules::version_1 ? version_1 : version_2;
  }

  void step(int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      controls.feed(input);
      world.step();
    }
  }

  template <class Fn>
  void in_task(Fn fn) {
    world.spawn([&]() -> Task<> { co_return fn(); });
    step();
  }

  void expect_moves(const float& x, const std::vector<float>& version_1,
                    const std::vector<float>& version_2) {
    step();
    std::vector<float> moves;
    while (moves.size() < version_1.size()) {
      const float before = x;
      step();
      moves.push_back(x - before);
    }
    EXPECT_THAT(moves, Pointwise(FloatNear(1e-3F), expected(version_1, version_2)));
  }

  World world{{.rules = GetParam()}};
  Controls& controls = world.make<Controls>();
  Input input;
};

INSTANTIATE_TEST_SUITE_P(Version, UnderRules, testing::Values(Rules::version_1, Rules::version_2),
                         [](const auto& each) { return std::to_string(static_cast<int>(each.param)); });

template <class V>
Task<> blink(V& visible, int after, Seconds length) {
  co_await wait_frames(after);
  co_await timeout(length, toggle(visible, 100ms));
}

TEST_P(UnderRules, TogglesThatOverlapPutBackTheFirstValueAndRewind) {
  bool& visible = world.make<bool>(true);
  for (const int after : {0, 3, 5}) world.spawn(blink<bool>, visible, after + 0, after == 5 ? 50ms : 500ms);
  step(7);
  const Snapshot during_all = world.snapshot();
  for (int run = 0; run < 2; ++run, world.restore(during_all)) {
    step(40);
    EXPECT_EQ(visible, expected(false, true));
  }
}

TEST_P(UnderRules, AToggleOfASignalThatFollowsAnotherPutsBackTheFirstValue) {
  auto& visible = world.make<Signal<bool>>(true);
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < 2; ++i) co_await blink(visible, 0, 50ms);
  });
  step(10);
  EXPECT_EQ(visible.get(), expected(false, true));
}

TEST_P(UnderRules, AnOlderToggleShowsAgainWhenANewerEnds) {
  std::string shown;
  char& lamp = world.make<char>('a');
  world.spawn([&]() -> Task<> { co_await any(wait_frames(6), toggle(lamp, 'b', 50ms)); });
  world.spawn([&]() -> Task<> {
    co_await next_frame();
    co_await any(wait_frames(3), toggle(lamp, 'c', 1s));
  });
  for (int i = 0; i < 7; ++i, shown += lamp) step();
  EXPECT_EQ(shown, expected("bccabba", "bcccaaa"));
}

template <class V>
Task<> march(V& x, float stride, Seconds length) {
  for (float to = stride;; to += stride) co_await tween(x, to, length);
}

TEST_P(UnderRules, ChainedTweensThatEndLateMoveEvenly) {
  float& x = world.make<float>();
  world.spawn(march<float>, x, 75.0F, 125ms);
  expect_moves(x, {10, 10, 10, 10, 10, 10, 10, 5, 10, 10, 10, 10, 10, 10, 15, 10}, std::vector(16, 10.0F));
}

TEST_P(UnderRules, ChainedTweensOfASignalMoveEvenlyWhetherTheyEndEarlyOrLate) {
  auto& x = world.make<Signal<float>>();
  world.spawn(march<Signal<float>>, x, 24.0F, 40ms);
  expect_moves(x.get(), {10, 14, 10, 10, 4, 10, 14, 10, 10, 4}, std::vector(10, 10.0F));
}

TEST_P(UnderRules, ATweenThatTurnsRoundStaysOnItsWayAndOneThatIsMovedStartsThere) {
  float& x = world.make<float>();
  world.spawn([&]() -> Task<> {
    co_await tween(x, 22, Seconds{2.2 / 60});
    co_await tween(x, 0, Seconds{2.2 / 60});
    x = 100;
    co_await tween(x, 126, Seconds{2.6 / 60});
  });
  expect_moves(x, {10, 12, -10, 88, 10, 10, 6}, {10, 10, -6, 86, 6, 10, 10});
}

TEST_P(UnderRules, ABufferedPressCountsItsReadersFrames) {
  Scope gang{world};
  Scope hero{gang};
  int attacks = 0;
  bool ready = false;
  hero.spawn([&]() -> Task<> {
    for (;; co_await next_frame())
      if (ready && controls[Action::confirm].consume_press(6)) ++attacks;
  });
  // The two pauses overlap, and take 8 frames together.
  const auto attacks_after = [&](int frames_before, int frames_after) {
    input.seats[0].bounced = Action::confirm.bit();
    attacks = 0;
    ready = false;
    step();
    input = {};
    step(frames_before);
    PauseToken outer = gang.pause();
    step(3);
    PauseToken inner = hero.pause();
    step(2);
    outer.release();
    step(3);
    inner.release();
    step(frames_after);
    ready = true;
    step(2);
    return attacks;
  };
  EXPECT_EQ(attacks_after(0, 0), expected(0, 1));
  EXPECT_EQ(attacks_after(2, 2), expected(0, 1));
  EXPECT_EQ(attacks_after(2, 3), 0);
}

TEST_P(UnderRules, AnUncoveredSceneSeesTheReleaseThatItMissedAndNobodySeesOneTwice) {
  for (const bool let_go_meanwhile : {true, false}) {
    Simulation simulation{quirks::game(), {.rules = GetParam()}};
    const auto& seen = simulation.shared<quirks::Seen>();
    for (int frame = 1; frame <= 20; ++frame) {
      input.seats[1].hold(Action::confirm, frame < (let_go_meanwhile ? 6 : 15));
      input.seats[1].hold(Action::pause, frame == 3 || frame == 9);
      simulation.step(input);
    }
    EXPECT_EQ(seen.shots, let_go_meanwhile ? expected(0, 1) : 1);
    EXPECT_EQ(seen.seat_releases, seen.shots);
    EXPECT_EQ(seen.releases_outside, 1);
  }
}

TEST_P(UnderRules, AnEmptyRectOverlapsNothingAndANegativeOneReachesBack) {
  Rect off{1, 1, 0, 0};
  Rect line{1, 0, 0, 2};
  Rect swing{10, 0, -4, 1};
  Rect jab{0, 10, 1, -4};
  in_task([&] {
    EXPECT_THAT((std::vector{off.overlaps({0, 0, 2, 2}), Rect{0, 0, 2, 2}.overlaps(off),
                             line.overlaps({0, 0, 2, 2})}),
                Each(expected(true, false)));
    EXPECT_THAT((std::vector{swing.overlaps({7, 0, 2, 1}), Rect{7, 0, 2, 1}.overlaps(swing),
                             swing.contains({6, 0}), jab.overlaps({0, 7, 1, 2}), jab.contains({0, 7})}),
                Each(expected(false, true)));
    EXPECT_TRUE(swing.overlaps({0, 0, 20, 1}));
    EXPECT_FALSE(swing.overlaps({10, 0, 2, 1}) || swing.contains({10, 0}) || off.contains({1, 1}));
  });
}

TEST_P(UnderRules, AWatchFollowsTheRulesOfItsWorld) {
  world.watch("hit", [off = Rect{1, 1, 0, 0}] { return off.overlaps({0, 0, 2, 2}); });
  const Reading::Value hit = expected(true, false);
  EXPECT_EQ(world.readings().at(0).value, hit);
  for (const WatchView watch : WorldView{world}.watches()) EXPECT_EQ(watch.value(), hit);
}

TEST_P(UnderRules, ARealNumberStaysBelowTheEndOfItsRange) {
  in_task([&] {
    // As if 1,869,153 numbers had been drawn from seed 0.
    Tick tick{0, 0, 1'869'153 * 0x9e3779b97f4a7c15U};
    EXPECT_EQ(tick.random(0.F, 10.F), expected(10.F, std::nextafter(10.F, 0.F)));
    int ends = 0;
    for (int i = 0; i < 20; ++i) ends += takt::random(1.0, std::nextafter(1.0, 2.0)) > 1 ? 1 : 0;
    EXPECT_EQ(ends > 0, expected(true, false));
    EXPECT_EQ(takt::random(2.F, 2.F), 2.F);
  });
}

// Switching rules.

static_assert(!Rect{1, 1, 0, 0}.overlaps({0, 0, 2, 2}) && Rect{10, 0, -4, 1}.contains({7, 0}));

TEST(OldReplay, SwitchesASessionsWorldAndItsRecording) {
  const Replay old = Replay::load(quirks::replay_file);
  for (const bool catches_up : {false, true}) {
    const ScratchFile file;
    Simulation simulation{quirks::game()};
    Session session{
        simulation,
        {.check = true, .record = file.path, .replay = catches_up ? std::nullopt : std::optional{old}}};
    if (catches_up) session.catch_up(old);
    while (session.replaying()) session.step();
    session.finish();
    EXPECT_EQ(simulation.world().checksum(), old.checksums.at(quirks::frames));
    EXPECT_EQ(session.recording(), old);
    EXPECT_EQ(Replay::load(file.path), old);
  }
}

TEST(OldReplay, NeedsItsRulesInALoopOfOnesOwn) {
  const Replay old = Replay::load(quirks::replay_file);
  for (const Rules rules : {old.header.rules, Rules::version_2}) {
    Simulation simulation{quirks::game(), {.rules = rules}};
    for (int frame = 1; frame <= quirks::frames; ++frame) simulation.step(old.inputs.input(frame));
    EXPECT_EQ(simulation.world().checksum() == old.checksums.at(quirks::frames), rules == Rules::version_1);
  }
  EXPECT_ERROR(World{{.rules = Rules{}}}, "WorldOptions::rules");
}

}  // namespace rules_test
