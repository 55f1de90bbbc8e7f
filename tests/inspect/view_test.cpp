#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <takt/inspect.hpp>
#include <takt/takt.hpp>
#include <vector>

namespace view_test {

using testing::ElementsAreArray;
using testing::HasSubstr;
using Kind = takt::WatchView::Kind;

constexpr unsigned attack_line = __LINE__ + 1;
takt::Task<> attack() { co_await takt::wait_frames(43); }
takt::Task<> boss() { co_await attack(); }

takt::Task<> level() {
  takt::Scope enemies;
  enemies.spawn(boss);
  co_await takt::any(enemies.join(), attack());
}

template <class Views>
std::vector<std::string> names(const Views& views) {
  std::vector<std::string> all;
  all.reserve(views.size());
  for (const auto& view : views) all.emplace_back(view.name());
  return all;
}

struct View : testing::Test {
  takt::World world;
  takt::WorldView view{world};
};

TEST_F(View, ShowsTheTreeOldestFirst) {
  auto& menu = world.make<takt::Scope>();
  menu.set_name("menu");
  const auto first = world.spawn(level);
  world.spawn({.name = "keys", .phase = takt::Phase::input}, attack);
  world.step();

  EXPECT_EQ(view.root().name(), "world");
  EXPECT_FALSE(view.root().parent());
  EXPECT_THAT(names(view.root().tasks()), ElementsAreArray({"view_test::level", "keys"}));
  const auto children = view.root().children();
  ASSERT_THAT(names(children), ElementsAreArray({"menu", "scope"}));
  EXPECT_FALSE(children[0].holder());
  EXPECT_EQ(children[1].holder()->id(), view.find(first)->id());
  EXPECT_EQ(children[1].parent()->id(), view.root().id());
  EXPECT_EQ(children[1].task_count(), 1U);
  EXPECT_EQ(children[1].tasks().at(0).scope().id(), children[1].id());
}

TEST_F(View, ListsAllTasksInTheOrderThatTheyRun) {
  world.spawn({.name = "c", .phase = takt::Phase::late}, attack);
  const auto gone = world.spawn(attack);
  world.make<takt::Scope>().spawn({.name = "b"}, attack);
  world.spawn({.name = "a", .phase = takt::Phase::input}, attack);
  gone.cancel();
  EXPECT_THAT(names(view.tasks()), ElementsAreArray({"a", "b", "c"}));
  EXPECT_EQ(view.task_count(), 3U);
  EXPECT_EQ(view.tasks()[2].phase(), takt::Phase::late);
}

TEST_F(View, GivesTheChainOfAwaitsWithFileAndLine) {
  const unsigned spawn_line = __LINE__ + 1;
  const auto task = world.spawn(boss);
  world.step();
  const auto awaits = view.find(task)->line().awaits();
  ASSERT_EQ(awaits.size(), 2U);
  EXPECT_EQ(awaits[0].function, "view_test::attack");
  EXPECT_EQ(awaits[0].where.line(), attack_line);
  EXPECT_THAT(awaits[0].where.file_name(), HasSubstr("view_test.cpp"));
  EXPECT_EQ(awaits[1].function, "view_test::boss");
  EXPECT_EQ(awaits[1].where.line(), attack_line + 1);
  EXPECT_EQ(view.find(task)->spawned_at().line(), spawn_line);
}

TEST_F(View, FindsOnlyLivingTasksOfItsOwnWorld) {
  takt::World other;
  const auto task = world.spawn(attack);
  EXPECT_FALSE(view.find(other.spawn(attack)));
  EXPECT_FALSE(view.find({}));
  view.find(task)->handle().cancel();
  EXPECT_FALSE(view.find(task));
}

TEST_F(View, ShowsPauseSpeedAndFrameAsInherited) {
  auto& outer = world.make<takt::Scope>();
  outer.make<takt::Scope>();
  world.step();
  outer.set_speed(0.5);
  const auto pause = outer.pause();
  world.step();
  const auto inner = view.root().children().at(0).children().at(0);
  EXPECT_TRUE(inner.paused());
  EXPECT_EQ(inner.speed(), 0.5);
  EXPECT_EQ(inner.frame(), 1);
  EXPECT_EQ(view.frame(), 2);
}

TEST_F(View, AScopeNameRewinds) {
  auto& scope = world.make<takt::Scope>();
  scope.set_name("a name too long to lie within the string");
  const auto saved = world.snapshot();
  scope.set_name("");
  EXPECT_EQ(view.root().children()[0].name(), "scope");
  world.restore(saved);
  EXPECT_EQ(view.root().children()[0].name(), "a name too long to lie within the string");
}

TEST_F(View, WatchesHaveKindsAndLiveValues) {
  auto& pulse = world.make<takt::Pulse>();
  auto& lever = world.make<takt::Signal<bool>>();
  world.watch("pulse", pulse);
  world.watch("lever", lever);
  world.watch("phase", [] { return takt::Phase::late; });
  world.watch("half", [] { return 0.5F; });
  const auto watches = view.watches();
  ASSERT_THAT(names(watches), ElementsAreArray({"pulse", "lever", "phase", "half"}));
  EXPECT_THAT((std::vector{watches[0].kind(), watches[1].kind(), watches[2].kind(), watches[3].kind()}),
              ElementsAreArray({Kind::pulse, Kind::boolean, Kind::integer, Kind::real}));
  EXPECT_FALSE(std::get<bool>(watches[1].value()));
  lever.set(true);
  world.step();
  EXPECT_TRUE(std::get<bool>(watches[1].value()));
}

takt::Task<> watching() {
  const int health = 3;
  takt::watch("health", health);
  co_await takt::wait_frames(2);
}

TEST_F(View, TheWatchRevisionChangesWithTheSetOfWatches) {
  const auto none = view.watch_revision();
  const auto before = world.snapshot();
  world.spawn(watching);
  world.step();
  const auto one = view.watch_revision();
  const auto id = view.watches().at(0).id();
  const auto during = world.snapshot();
  EXPECT_NE(one, none);
  world.step();
  EXPECT_EQ(view.watch_revision(), one);
  world.step();
  EXPECT_NE(view.watch_revision(), one);

  world.restore(before);
  world.watch("other", [] { return 1; });
  EXPECT_NE(view.watch_revision(), one);
  EXPECT_GT(view.watches().at(0).id(), id);
  world.restore(during);
  EXPECT_EQ(view.watch_revision(), one);
}

TEST_F(View, MemoryTellsLiveFromFreedBytes) {
  const auto before = view.memory();
  {
    const takt::vector<char> block(1U << 20U, 'x', world);
    const takt::vector<char> small(1024, 'x', world);
    EXPECT_EQ(view.memory().live, before.live + block.size() + small.size());
  }
  const auto after = view.memory();
  EXPECT_EQ(after.live, before.live);
  EXPECT_EQ(after.used, before.used + 1024 + 32)
      << "a snapshot has the small block, and the head of the large";
  EXPECT_GE(after.committed, after.used);
  EXPECT_EQ(after.limit, takt::WorldOptions{}.memory_limit);
}

TEST_F(View, PrintsAsText) {
  world.watch("score", [] { return 7; });
  world.spawn({.name = "two\nlines"}, level);
  world.step();
  world.step();
  std::ostringstream out;
  out << view;
  EXPECT_THAT(out.str(), testing::MatchesRegex("frame 2, 2 tasks, [0-9]+ bytes live, [^\n]*\n"
                                               "world\n"
                                               "  task two.x0alines waits for any of 2 branches\n"
                                               "    in view_test::level at [^\n]*view_test.cpp:[0-9]+\n"
                                               "    branch waits for the end of 1 task in a scope\n"
                                               "    branch waits for 42 more frames\n"
                                               "      in view_test::attack at [^\n]*\n"
                                               "  scope of task two.x0alines\n"
                                               "    task view_test::boss waits for 42 more frames\n"
                                               "      in view_test::attack at [^\n]*\n"
                                               "      awaited by view_test::boss at [^\n]*\n"
                                               "watch score = 7\n"));
}

TEST_F(View, LookingChangesNothing) {
  world.spawn(level);
  world.step();
  const std::string first = view.text();
  const auto checksum = world.checksum();
  EXPECT_EQ(view.text(), first);
  EXPECT_EQ(world.checksum(), checksum);
}

takt::Task<> print(takt::WorldView view, std::string& text) {
  text = view.text();
  co_return;
}
takt::Task<> print_in_branch(takt::WorldView view, std::string& text) {
  co_await takt::all(takt::wait_frames(3), print(view, text), attack(), takt::any(attack(), boss()));
}

TEST_F(View, ATaskMayLookAtItsOwnWorld) {
  std::string text;
  world.spawn(print_in_branch, view, text);
  world.step();
  EXPECT_THAT(text, HasSubstr("in view_test::print at"));
}

takt::Task<> nest(int depth) {
  if (depth > 0) co_await takt::all(nest(depth - 1));
  co_await takt::forever();
}

TEST_F(View, TheTextOfADeepTreeGrowsOnlyWithTheTree) {
  world.spawn(nest, 5000);
  world.step();
  const std::string text = view.text();
  EXPECT_EQ(std::ranges::count(text, '\n'), 2 + (2 * 5001));
  EXPECT_LT(text.size(), 5000U * 600);
}

}  // namespace view_test
