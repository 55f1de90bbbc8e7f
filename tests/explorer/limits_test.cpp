#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "explorer/fixture.hpp"

#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
#include <malloc.h>
#define TAKT_HAS_MALLINFO
#endif

namespace explorer_test::limits {

/// A game with its own loop, which notes the threads that step it. It is won by the digits 3, 1, 4, 1, 5, 9.
struct Safe {
  takt::Stepper<int> operator()(takt::World& world) {
    int& right = tracked ? *tracked : world.make<int>(0);
    if (tracked) world.track(*tracked = 0);
    world.watch("right", right);
    world.watch("open", [&right] { return right == 6; });
    return {world, [this, &world, &right](int digit) {
              if (digit != 0 && right < 6) right = digit == "314159"[right] - '0' ? right + 1 : 0;
              world.step();
              const std::scoped_lock lock{mutex};
              threads.insert(std::this_thread::get_id());
            }};
  }

  auto explore(const takt::ExploreOptions& options) {
    return takt::explore<int>(std::ref(*this), {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, options);
  }

  int* tracked = nullptr;
  std::mutex mutex{};
  std::set<std::thread::id> threads{};
};

std::string digits_of(const takt::InputLog<int>& log) {
  std::string digits;
  for (std::int64_t frame = 1; frame <= log.last_frame(); ++frame) digits += std::to_string(log.input(frame));
  return digits;
}

TEST(OwnLoop, TheFindingIsALogOfItsOwnInputs) {
  const auto found = Safe{}.explore({.frames = 1'000'000, .goal = "open"});
  ASSERT_TRUE(found.goal);
  EXPECT_EQ(digits_of(found.goal->replay), "314159");
}

TEST(Threads, EachPlaysAWorldAndTheFindingFitsAny) {
  Safe safe;
  const auto found = safe.explore({.frames = 5'000'000, .goal = "open", .threads = 3});
  ASSERT_TRUE(found.goal);
  EXPECT_TRUE(found.goal->verified);

  const auto until_all_play = [&](const takt::ExploreProgress& /*progress*/) {
    const std::scoped_lock lock{safe.mutex};
    return safe.threads.size() < 3;
  };
  safe.threads.clear();
  safe.explore({.time = takt::Seconds{60}, .threads = 3, .progress = until_all_play});
  EXPECT_EQ(safe.threads.size(), 3U);
}

TEST(Threads, AGameThatTracksOutsideStateGetsOne) {
  int outside = 0;
  Safe safe{&outside};
  const auto found = safe.explore({.frames = 1'000'000, .goal = "open", .threads = 3});
  ASSERT_TRUE(found.goal);
  EXPECT_TRUE(found.goal->verified);
  EXPECT_EQ(safe.threads.size(), 1U);
  EXPECT_THAT(found.notes, Contains(HasSubstr("explored on one thread")));
}

#ifdef TAKT_HAS_MALLINFO
// Each frame gives a state never seen before, and each snapshot is large.
TEST(Budget, TheSearchKeepsToItsMemory) {
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const auto peak_with = [&](std::size_t memory) {
    const std::size_t before = heap();
    std::size_t peak = before;
    std::size_t steps = 0;
    const auto make = [&](takt::World& world) {
      auto& cells = world.make<std::array<int, 4096>>();
      for (std::size_t cell = 0; cell < 8; ++cell) world.watch("cell", cells[cell]);
      return takt::Stepper<std::size_t>{world, [&](std::size_t cell) {
                                          cells[cell] =
                                              ((cells[cell] * 31) + cells[(cell + 1) % 8] + 7) % 100'003;
                                          world.step();
                                          if (++steps % 256 == 0) peak = std::max(peak, heap());
                                        }};
    };
    static_cast<void>(takt::explore<std::size_t>(make, {0, 1, 2, 3, 4, 5, 6, 7},
                                                 {.frames = 100'000, .memory_budget = memory}));
    return peak - before;
  };
  constexpr std::size_t budget = 4 << 20;
  const std::size_t unbounded = peak_with(100 * budget);
  if (unbounded == 0) GTEST_SKIP() << "a sanitizer has replaced the heap";
  EXPECT_GT(unbounded, 2 * budget);
  EXPECT_LE(peak_with(budget), budget);
}
#endif

TEST(Budget, ProgressCanEndTheSearch) {
  std::int64_t frames = 0;
  const auto found =
      Safe{}.explore({.time = takt::Seconds{200}, .progress = [&](const takt::ExploreProgress& now) {
                        frames = now.frames;
                        return false;
                      }});
  EXPECT_GT(frames, 0);
  EXPECT_LT(found.search.frames, frames + 1000);
}

void search(const takt::ExploreOptions& options, const takt::Game& game = game_of<corridor>()) {
  static_cast<void>(takt::explore(game, options));
}

TEST(Refusals, AnUnknownGoalListsTheWatches) {
  EXPECT_ERROR(Safe{}.explore({.frames = 1000, .goal = "opne"}), "Its watches are open, right");
}

TEST(Refusals, AGameThatCannotBeRewoundGivesTheCause) {
  takt::Game game = game_of<corridor>();
  game.prepare = [](takt::World& world) {
    world.track([](std::vector<std::byte>&) { throw takt::Error{"the socket is open"}; },
                [](std::span<const std::byte>) {});
  };
  EXPECT_ERROR(search({.frames = 100}, game), "cannot be rewound: the socket is open");
}

TEST(Refusals, BadOptionsNameTheCure) {
  EXPECT_ERROR(search({}), "Set ExploreOptions::time or frames");
  EXPECT_ERROR(search({.frames = -1}), "not negative");
  EXPECT_ERROR(search({.frames = 1, .fault_limit = 0}), "at least 1");
  EXPECT_ERROR(search({.frames = 1, .threads = -1}), "from 0 to 256");
  EXPECT_ERROR(search({.frames = 1, .memory_budget = 1000}), "Raise ExploreOptions::memory_budget");
  EXPECT_ERROR(search({.frames = 1, .hints = {.position = {{"x", 0}}}}), "a step above zero");
  EXPECT_ERROR(search({.frames = 1, .start = Replay{{"another"}}}), "another");
  EXPECT_ERROR(Safe{}.explore({.frames = 1, .start = Replay{}}), "is for a Game");
}

}  // namespace explorer_test::limits
