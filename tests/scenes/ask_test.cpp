#include <gtest/gtest.h>

#include "takt/scene.hpp"
#include "takt/simulation.hpp"
#include "takt/takt.hpp"

namespace ask_test {

struct Shared {
  std::optional<int> answer;
  std::int64_t answered_in = 0;  // the asker's own frame
  takt::Scope* root = &takt::current_scope();
};

struct Double : takt::Scene<Shared, int> {
  explicit Double(int given) : number(given) {}
  takt::Task<int> run() override {
    co_await takt::wait_frames(5);
    co_return 2 * number;
  }
  int number;
};

struct Shy : takt::Scene<Shared, int> {
  void update() override { scenes().pop(); }
};

struct Quick : takt::Scene<Shared, int> {
  void update() override {
    finish(1);
    finish(2);
  }
};

template <class S, class... Args>
takt::Task<> ask(takt::SceneStack<Shared> scenes, Shared& shared, Args... args) {
  shared.answer = co_await scenes.template ask<S>(args...);
  shared.answered_in = takt::frame();
}

template <class Start>
struct Asking : takt::Scene<Shared> {
  void enter() override { Start{}(*this); }
};

template <class Start>
Shared outcome(Start /*start*/, int frames) {
  takt::Game game;
  game.scenes.add<Asking<Start>>("asking");
  takt::Simulation simulation{game};
  for (int frame = 0; frame < frames; ++frame) simulation.step();
  return simulation.shared<Shared>();
}

using Scene = takt::Scene<Shared>;

TEST(Ask, GivesTheResultInTheAskersNextFrame) {
  const Shared shared =
      outcome([](Scene& s) { s.scope().spawn(ask<Double, int>, s.scenes(), s.shared(), 21); }, 8);
  EXPECT_EQ(shared.answer, 42);
  EXPECT_EQ(shared.answered_in, 2);
}

TEST(Ask, GivesNothingIfTheSceneIsPopped) {
  const Shared shared = outcome([](Scene& s) { s.scope().spawn(ask<Shy>, s.scenes(), s.shared()); }, 3);
  EXPECT_EQ(shared.answer, std::nullopt);
  EXPECT_EQ(shared.answered_in, 2);
}

TEST(Ask, TheFirstResultOfAnUpdateHookCounts) {
  EXPECT_EQ(outcome([](Scene& s) { s.scope().spawn(ask<Quick>, s.scenes(), s.shared()); }, 3).answer, 1);
}

TEST(Ask, TwoInOneFrameAreAskedInTurn) {
  const auto start = [](Scene& s) {
    s.scope().spawn(ask<Quick>, s.scenes(), s.shared());
    s.scope().spawn(ask<Double, int>, s.scenes(), s.shared(), 4);
  };
  EXPECT_EQ(outcome(start, 3).answer, 1);
  EXPECT_EQ(outcome(start, 10).answer, 8);
}

takt::Task<> ask_impatiently(takt::SceneStack<Shared> scenes, Shared& shared, int frames) {
  co_await takt::any(scenes.ask<Double>(1), takt::wait_frames(frames));
  co_await takt::next_frame();
  shared.answer = static_cast<int>(scenes.size());
}

TEST(Ask, TheSceneLeavesIfTheWaitIsCancelled) {
  EXPECT_EQ(
      outcome([](Scene& s) { s.shared().root->spawn(ask_impatiently, s.scenes(), s.shared(), 2); }, 4).answer,
      1);
  EXPECT_EQ(
      outcome([](Scene& s) { s.shared().root->spawn(ask_impatiently, s.scenes(), s.shared(), 0); }, 2).answer,
      1);
}

}  // namespace ask_test
