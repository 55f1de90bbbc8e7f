#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <takt/inspect.hpp>
#include <takt/takt.hpp>
#include <vector>

namespace waiting_test {

using namespace std::chrono_literals;
using testing::ElementsAreArray;

template <class MakeWait>
takt::Task<> await(MakeWait make) {
  auto wait = make();
  co_await std::move(wait);
}

struct Waiting : testing::Test {
  takt::World world;

  template <class MakeWait>
  takt::TaskHandle start(MakeWait make) {
    auto task = world.spawn(await<MakeWait>, MakeWait{make});
    world.step();
    return task;
  }
  takt::LineView line(const takt::TaskHandle& task) const {
    return takt::WorldView{world}.find(task)->line();
  }
  std::string words(const takt::TaskHandle& task) const { return line(task).waiting_for(); }

  template <class MakeWait>
  std::string words_for(MakeWait make) {
    return words(start(make));
  }

  std::vector<std::string> branches(const takt::TaskHandle& task) const {
    std::vector<std::string> all;
    for (const auto branch : line(task).branches())
      all.push_back(branch.ended() ? "-" : branch.waiting_for());
    return all;
  }
};

TEST_F(Waiting, FramesCountDown) {
  const auto task = start([] { return takt::wait_frames(43); });
  world.step();
  EXPECT_EQ(words(task), "42 more frames");
  for (int i = 0; i < 41; ++i) world.step();
  EXPECT_EQ(words(task), "1 more frame");
  world.step();
  EXPECT_FALSE(task.running());
}

TEST_F(Waiting, ADurationGivesTheFramesThatItThenTakes) {
  for (const double speed : {1.0, 0.5, 0.3, 4.0}) {
    world.scope().set_speed(speed);
    const auto task = start([] { return takt::wait(0.77s); });
    const int promised = std::stoi(words(task));
    int taken = 0;
    for (; task.running(); ++taken) world.step();
    EXPECT_EQ(promised, taken) << speed;
  }
}

TEST_F(Waiting, TimeThatStandsStillSaysSo) {
  const auto task = start([] { return takt::wait(1s); });
  {
    const auto pause = world.scope().pause();
    world.step();
    world.step();
    EXPECT_EQ(words(task), "60 more frames");
  }
  world.scope().set_speed(0);
  world.step();
  EXPECT_EQ(words(task), "time, which stands still at speed 0");
}

TEST_F(Waiting, EachPlainWaitHasItsWords) {
  EXPECT_EQ(words_for([] { return takt::every_nth(10); }), "9 more frames");
  EXPECT_EQ(words_for([] { return takt::next_frame(); }), "its next turn");
  EXPECT_EQ(words_for([] { return takt::forever(); }), "ever");
  EXPECT_EQ(words_for([] { return takt::wait(takt::Seconds{1e300}); }), "ever");
  EXPECT_EQ(words_for([] { return takt::until([] { return false; }); }), "a condition");
  EXPECT_EQ(words_for([] { return takt::during(1s, [] {}); }), "60 more frames");
}

TEST_F(Waiting, ASignalGoesByItsWatch) {
  auto& opened = world.make<takt::Pulse>();
  auto& lever = world.make<takt::Signal<bool>>();
  auto& hits = world.make<takt::Events<int>>();
  auto& mail = world.make<takt::Queue<int>>();
  const std::vector tasks{start([&] { return takt::until(opened); }),
                          start([&] { return takt::until(lever.changed()); }),
                          start([&] { return takt::until(lever.rose()); }),
                          start([&] { return takt::until(lever.fell()); }),
                          start([&] { return takt::until(lever); }),
                          start([&] { return as_wait(hits); }),
                          start([&] { return mail.pop(); })};
  const auto all_words = [&] {
    std::vector<std::string> all;
    all.reserve(tasks.size());
    for (const auto& task : tasks) all.push_back(words(task));
    return all;
  };
  EXPECT_THAT(
      all_words(),
      ElementsAreArray({"an unwatched pulse", "an unwatched signal to change", "an unwatched signal to rise",
                        "an unwatched signal to fall", "an unwatched signal to be true",
                        "an event of an unwatched list", "an item of an unwatched queue"}));
  world.watch("door.opened", opened);
  world.watch("lever", lever);
  world.watch("released", lever.fell());
  world.watch("hits", hits);
  world.watch("mail", mail);
  EXPECT_THAT(all_words(),
              ElementsAreArray({"`door.opened`", "`lever` to change", "`lever` to rise", "`released`",
                                "`lever` to be true", "an event of `hits`", "an item of `mail`"}));
}

TEST_F(Waiting, ADestroyedSignalIsReported) {
  std::optional<takt::Signal<bool>> lever{std::in_place, world};
  const auto edge = start([&] { return takt::until(lever->rose()); });
  const auto level = start([&] { return takt::until(*lever); });
  lever.reset();
  EXPECT_EQ(words(edge), "a signal that no longer exists");
  EXPECT_EQ(words(level), "a signal that no longer exists");
}

takt::Task<> idle() { co_await takt::forever(); }

TEST_F(Waiting, ATaskOrScopeGoesByItsName) {
  auto& wave = world.make<takt::Scope>();
  wave.set_name("wave 1");
  const auto boss = wave.spawn({.name = "boss"}, idle);
  wave.spawn(idle);
  const auto fan = start([&] { return as_wait(boss); });
  const auto level = start([&] { return wave.join(); });
  EXPECT_EQ(words(fan), "the end of task `boss`");
  EXPECT_EQ(words(level), "the end of 2 tasks in `wave 1`");
  wave.cancel();
  EXPECT_EQ(words(fan), "its next turn");
  EXPECT_EQ(words(level), "its next turn");
}

TEST_F(Waiting, ACombinatorShowsItsBranchesInOrder) {
  const auto race = start([] { return takt::timeout(1s, takt::forever()); });
  EXPECT_EQ(words(race), "any of 2 branches");
  EXPECT_THAT(branches(race), ElementsAreArray({"ever", "60 more frames"}));

  const auto both = start([] {
    return takt::all(takt::wait_frames(0), idle(), takt::any(takt::wait_frames(5), takt::forever()));
  });
  EXPECT_EQ(words(both), "all of 3 branches");
  EXPECT_THAT(branches(both), ElementsAreArray({"-", "ever", "any of 2 branches"}));
  EXPECT_EQ(line(both).branches()[1].awaits().at(0).function, "waiting_test::idle");
  EXPECT_EQ(line(both).branches()[2].branches().at(0).waiting_for(), "5 more frames");
}

}  // namespace waiting_test
