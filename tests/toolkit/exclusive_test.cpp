#include <optional>
#include <stdexcept>
#include <string>
#include <takt/toolkit.hpp>

#include "support/errors.hpp"

namespace exclusive_test {
using namespace std::chrono_literals;
using namespace takt;

// In the log a letter is a behaviour's turn, `~` its cleanup, `!` its defeat and `|` the end of a frame.
struct Claims : testing::Test {
  std::string log;
  World world;
  std::optional<Exclusive> legs{std::in_place, world};

  Task<> move(char name, int frames) {
    const auto cleanup = defer([this] { log += '~'; });
    for (log += name; --frames > 0; log += name) co_await next_frame();
  }

  Task<> compete(char name, int delay, int priority, int frames) {
    co_await wait_frames(delay);
    const auto finished = co_await legs->claim(priority, move(name, frames));
    if (!finished) log += '!';
  }

  TaskHandle enter(Scope& scope, char name, int delay, int priority, int frames) {
    return scope.spawn([=, this] { return compete(name, delay, priority, frames); });
  }

  const std::string& play(int frames) {
    for (int i = 0; i < frames; ++i, log += '|') world.step();
    return log;
  }
};

TEST_F(Claims, AHigherPriorityTakesOverAfterTheLosersCleanup) {
  enter(world, 'w', 0, 1, 99);
  enter(world, 'S', 2, 5, 2);
  EXPECT_EQ(play(6), "w|w|w|~!S|S~||");
}

TEST_F(Claims, ALoserThatRunsLaterHasNoFurtherTurn) {
  enter(world, 'S', 2, 5, 2);
  enter(world, 'w', 0, 1, 99);
  EXPECT_EQ(play(6), "w|w|~!|S|S~||");
}

TEST_F(Claims, OthersWaitAndGoByPriorityThenAge) {
  enter(world, 'a', 0, 5, 4);
  enter(world, 'd', 2, 1, 1);
  enter(world, 'c', 1, 1, 1);
  enter(world, 'b', 3, 5, 1);
  EXPECT_EQ(play(2), "a|a|");
  EXPECT_EQ(legs->priority(), 5);
  EXPECT_EQ(play(5), "a|a|a|a~|b~|c~|d~|");
  EXPECT_EQ(legs->priority(), std::nullopt);
}

TEST_F(Claims, CancellingTheHolderFreesControl) {
  const TaskHandle holder = enter(world, 'A', 0, 5, 99);
  enter(world, 'b', 0, 1, 1);
  play(2);
  holder.cancel();
  EXPECT_EQ(play(1), "A|A|~b~|");
}

TEST_F(Claims, APausedRivalIsPassedOver) {
  Scope rivals{world};
  enter(world, 'a', 0, 1, 99);
  enter(rivals, 'B', 0, 5, 1);
  play(1);
  PauseToken pause = rivals.pause();
  play(2);
  pause.release();
  EXPECT_EQ(play(1), "a|a|a|~!B~|");
}

TEST_F(Claims, APausedHolderKeepsControl) {
  Scope holders{world};
  enter(holders, 'a', 0, 1, 99);
  enter(world, 'B', 1, 5, 1);
  play(1);
  PauseToken pause = holders.pause();
  play(2);
  pause.release();
  EXPECT_EQ(play(1), "a|||~!B~|");
}

TEST_F(Claims, EndEmptyWhenTheExclusiveIsDestroyed) {
  enter(world, 'a', 0, 1, 99);
  enter(world, 'b', 0, 1, 99);
  play(1);
  legs.reset();
  EXPECT_EQ(play(1), "a|~!!|");
}

TEST_F(Claims, GiveTheResultOrTheExceptionOfTheBehaviour) {
  const auto answer = [](bool fails) -> Task<int> {
    if (fails) throw std::runtime_error{"tripped"};
    co_return 42;
  };
  std::optional<int> result;
  world.spawn([&]() -> Task<> { co_await legs->claim(9, answer(true)); });
  world.spawn([&]() -> Task<> { result = co_await legs->claim(0, answer(false)); });
  EXPECT_ERROR(world.step(), "tripped");
  world.step();
  EXPECT_EQ(result, 42);
}

TEST(Exclusive, NeverLetsTwoBehavioursMoveInOneFrameAndRewinds) {
  struct Body {
    Exclusive legs;
    int alive = 0, moves = 0, defeats = 0;
    std::int64_t moved_in = 0;

    Task<> walk() {
      EXPECT_EQ(++alive, 1);
      const auto cleanup = defer([this] { --alive; });
      for (int left = random(1, 6);; co_await next_frame()) {
        EXPECT_LT(std::exchange(moved_in, frame()), frame());
        ++moves;
        if (--left == 0) break;
      }
    }
    Task<> meddle() {
      for (;;) {
        co_await wait_frames(random(0, 12));
        const int priority = random(0, 3);
        const auto ended = co_await any(legs.claim(priority, walk()), wait_frames(8));
        if (ended.index() == 0 && !std::get<0>(ended)) ++defeats;
      }
    }
  };
  World world{{.seed = 7}};
  auto& body = world.make<Body>();
  world.watch("moves", body.moves);
  for (const Phase phase : {Phase::late, Phase::logic, Phase::logic, Phase::input})
    world.spawn({.phase = phase}, &Body::meddle, body);
  const auto play = [&] {
    for (int i = 0; i < 500; ++i) world.step();
    return world.checksum();
  };
  play();
  const Snapshot saved = world.snapshot();
  const std::uint64_t first = play();
  world.restore(saved);
  EXPECT_EQ(play(), first);
  EXPECT_GT(body.defeats, 20);
  EXPECT_GT(body.moves, 500);
}

}  // namespace exclusive_test
