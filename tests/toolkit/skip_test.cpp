#include <takt/toolkit.hpp>

#include "support/errors.hpp"

namespace skip_test {
using namespace std::chrono_literals;
using namespace takt;

// The cutscene depends on chance, on signals, and on tasks that are no part of it.
struct Stage {
  Pulse skip, knock, door_open, confirm;
  Signal<int> gold;
  Events<int> trophies;
  float x = 0, speed = 0, fade = 0;
  bool over = false;

  Stage() {
    watch("x", x);
    watch("fade", fade);
    watch("gold", gold);
  }

  Task<> physics() {
    for (;; co_await next_frame()) x += speed * static_cast<float>(dt());
  }
  Task<> door() {
    co_await knock;
    co_await wait_frames(random(3, 9));
    door_open.emit();
  }
  Task<> cutscene() {
    speed = random(2.0F, 3.0F);
    co_await tween(fade, 1, 300ms);
    knock.emit();
    co_await door_open;
    speed = 0;
    trophies.emit(1);
    for (int i = 0; i < 5; ++i) {
      gold.set(gold.get() + 10);
      co_await wait(50ms);
    }
  }
  Task<> story() {
    co_await skippable(skip, cutscene());
    over = true;
  }
};

struct Play {
  World world;
  Stage& stage = world.make<Stage>();
  int pictures = 0;
  std::size_t trophies = 0;

  Play() {
    world.spawn({.phase = Phase::physics}, &Stage::physics, stage);
    world.spawn(&Stage::door, stage);
  }
  void show(int count = 1) {
    for (; count > 0; --count, ++pictures) {
      do {
        world.step();
        trophies += stage.trophies.size();
      } while (skipping(world));
    }
  }
};

TEST(Skippable, SkippedAtAnyFrameLeavesTheWorldAsIfItHadPlayed) {
  Play whole;
  whole.world.spawn(&Stage::story, whole.stage);
  while (!whole.stage.over) whole.show();
  ASSERT_EQ(whole.stage.gold.get(), 50);

  for (int seen = 0; seen < whole.pictures; ++seen) {
    Play play;
    play.world.spawn(&Stage::story, play.stage);
    play.show(seen);
    play.stage.skip.emit();
    play.show();
    ASSERT_TRUE(play.stage.over) << seen;
    ASSERT_EQ(play.world.checksum(), whole.world.checksum()) << seen;
    ASSERT_EQ(play.trophies, 1U) << seen;
  }
}

TEST(Skippable, QuittingInTheMiddlePaysNoRewardAndEndsTheSkip) {
  Play play;
  const TaskHandle story = play.world.spawn(&Stage::story, play.stage);
  play.stage.skip.emit();
  play.world.step();
  EXPECT_TRUE(skipping(play.world));
  story.cancel();
  EXPECT_FALSE(skipping(play.world));
  play.show(100);
  EXPECT_EQ(play.stage.gold.get(), 0);
}

TEST(Skippable, PassesPromptsStopsAtAChoiceAndCanBeSkippedAgain) {
  Play play;
  Stage& stage = play.stage;
  int result = 0;
  const auto talk = [&]() -> Task<int> {
    co_await wait_frames(20);
    co_await any(stage.confirm, skipping());
    co_await unskippable(stage.confirm);
    co_await wait_frames(50);
    co_return 7;
  };
  play.world.spawn([&]() -> Task<> { result = co_await skippable(stage.skip, talk()); });
  stage.skip.emit();
  play.show();
  EXPECT_EQ(play.world.frame(), 21);

  play.show();
  stage.skip.emit();  // during the choice, and so neither obeyed nor remembered
  play.show();
  stage.confirm.emit();
  play.show(2);
  EXPECT_EQ(play.world.frame(), 25);

  stage.skip.emit();
  play.show();
  EXPECT_EQ(play.world.frame(), 74);
  EXPECT_EQ(result, 7);
}

TEST(Skippable, AnInnerOneEndsOnlyItsOwnSkip) {
  Play play;
  Stage& stage = play.stage;
  const auto film = [&]() -> Task<> {
    co_await skippable(stage.confirm, wait_frames(10));
    co_await skippable(stage.confirm, wait_frames(10));
    co_await wait_frames(10);
  };
  play.world.spawn([&] { return skippable(stage.skip, film()); });
  stage.confirm.emit();
  play.show();
  EXPECT_EQ(play.world.frame(), 11);
  stage.skip.emit();
  play.show();
  EXPECT_EQ(play.world.frame(), 31);
}

TEST(Skippable, DoesNotHurryWhilePausedAndRewinds) {
  Play play;
  auto& scene = play.world.make<Scope>();
  scene.spawn(&Stage::story, play.stage);
  play.stage.skip.emit();
  play.world.step();
  const Snapshot saved = play.world.snapshot();
  {
    const PauseToken menu = scene.pause();
    play.show(3);
    EXPECT_EQ(play.world.frame(), 4);
  }
  play.show();
  EXPECT_TRUE(play.stage.over);
  play.world.restore(saved);
  EXPECT_TRUE(skipping(play.world));
}

TEST(Skippable, ASkipThatCannotEndIsAFaultAndNoHang) {
  World world{{.frames_per_second = 2}};
  auto& stage = world.make<Stage>();
  world.spawn([&] { return skippable(stage.skip, stage.confirm); });
  stage.skip.emit();
  EXPECT_ERROR(do world.step(); while (skipping(world)), "unskippable");
  EXPECT_FALSE(skipping(world));
}

}  // namespace skip_test
