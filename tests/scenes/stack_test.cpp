#include <gtest/gtest.h>

#include <string>

#include "support/errors.hpp"
#include "support/recording_canvas.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"
#include "takt/takt.hpp"

namespace stack_test {

using takt::Action;

struct Shared {
  takt::string log;
  void (*order)(takt::SceneStack<Shared>) = nullptr;  // for the top scene's next update
};
using Stack = takt::SceneStack<Shared>;

template <char name, bool see_through = false>
struct Logged : takt::Scene<Shared> {
  void note(const char* hook) { shared().log.append(1, name).append(".").append(hook).append(" "); }
  void load() override { note("load"); }
  void enter() override { note("enter"); }
  void handle_input() override { note("input"); }
  void update() override {
    if (auto* order = std::exchange(shared().order, nullptr)) order(scenes());
    note("update");
  }
  void covered() override { note("covered"); }
  void uncovered() override { note("uncovered"); }
  void leave() override { note("leave"); }
  void draw(takt::Canvas& canvas) const override { canvas.text(std::string(1, name), {}); }
  [[nodiscard]] bool transparent() const override { return see_through; }
};
using A = Logged<'a'>;
using B = Logged<'b'>;
using Glass = Logged<'g', true>;

template <class... Scenes>
takt::Game game_of() {
  takt::Game game;
  char name = 'a';
  (game.scenes.add<Scenes>(std::string(1, name++)), ...);
  return game;
}

struct Scenes : testing::Test {
  takt::Simulation simulation{game_of<A, B>()};
  Shared& shared = simulation.shared<Shared>();

  std::string step(void (*order)(Stack) = nullptr) {
    shared.log.clear();
    shared.order = order;
    simulation.step();
    return std::string{shared.log};
  }
  std::string picture() const {
    RecordingCanvas canvas;
    simulation.draw(canvas);
    std::string names;
    for (const auto& text : canvas.texts) names += text.line;
    return names;
  }
};

TEST_F(Scenes, TheFirstListedHasEnteredBeforeTheFirstPicture) {
  EXPECT_EQ(shared.log, "a.load a.enter ");
  EXPECT_EQ(picture(), "a");
}

TEST_F(Scenes, TheOldSceneFinishesItsFrameAndLeavesBeforeTheNewOneEnters) {
  EXPECT_EQ(step([](Stack stack) { stack.replace<B>(); }), "a.input a.update a.leave b.load b.enter ");
  EXPECT_EQ(picture(), "b");
  EXPECT_EQ(step(), "b.input b.update ");
}

TEST_F(Scenes, ACoveredSceneHearsOfItAndStandsStill) {
  EXPECT_EQ(step([](Stack stack) { stack.push("B"); }), "a.input a.update a.covered b.load b.enter ");
  EXPECT_EQ(step([](Stack stack) { stack.pop(); }), "b.input b.update b.leave a.uncovered ");
  EXPECT_EQ(step([](Stack stack) { stack.push<B>(); }), "a.input a.update a.covered b.enter ");
  EXPECT_EQ(step([](Stack stack) { stack.replace<B>(); }), "b.input b.update b.leave b.enter ");
  EXPECT_EQ(step([](Stack stack) { stack.reset<A>(); }), "b.input b.update b.leave a.leave a.enter ");
}

TEST_F(Scenes, OnlyATransparentSceneShowsTheOneBeneath) {
  step([](Stack stack) { stack.push<B>(); });
  EXPECT_EQ(picture(), "b");
  step([](Stack stack) { stack.push<Glass>(); });
  EXPECT_EQ(picture(), "bg");
}

TEST_F(Scenes, TheFirstSwitchOfAFrameWinsAndTheOtherIsForgotten) {
  step([](Stack stack) {
    EXPECT_TRUE(stack.push<B>());
    EXPECT_FALSE(stack.push<Glass>());
    EXPECT_FALSE(stack.pop());
  });
  step([](Stack stack) { stack.pop(); });
  step();
  EXPECT_EQ(picture(), "a");
}

TEST_F(Scenes, AnEmptyStackEndsTheGame) {
  step([](Stack stack) { stack.push<B>(); });
  EXPECT_FALSE(simulation.finished());
  step([](Stack stack) { stack.clear(); });
  EXPECT_TRUE(simulation.finished());
}

TEST_F(Scenes, RewindThroughASwitch) {
  const takt::Snapshot before = simulation.world().snapshot();
  const std::string first = step([](Stack stack) { stack.replace<B>(); });
  simulation.world().restore(before);
  EXPECT_EQ(picture(), "a");
  EXPECT_EQ(step([](Stack stack) { stack.replace<B>(); }), first);
}

TEST_F(Scenes, ASwitchHappensAlthoughItsFrameFails) {
  const auto order = [](Stack stack) {
    stack.replace<B>();
    throw std::runtime_error{"broken"};
  };
  EXPECT_THROW(step(order), takt::Fault);
  EXPECT_EQ(picture(), "b");
}

struct Early : takt::Scene<Shared> {
  Early() { shared().log = "too soon"; }
};
struct Restless : takt::Scene<Shared> {
  void enter() override { scenes().replace<Restless>(); }
};

TEST_F(Scenes, MisuseIsNamed) {
  EXPECT_ERROR(step([](Stack stack) { stack.push("c"); }), "There is no scene 'c'. The scenes are a, b.");
  EXPECT_ERROR(static_cast<void>(simulation.shared<int>()), "share stack_test::Shared, not int");
  EXPECT_ERROR(takt::Simulation{takt::Game{}}, "has no scene");
  EXPECT_ERROR(takt::Simulation{game_of<Early>()}, "Do this in enter()");
  EXPECT_ERROR(takt::Simulation{game_of<Restless>()}, "switch without end");
  EXPECT_ERROR((game_of<A, takt::Scene<int>>()), "one type of shared state");
  EXPECT_ERROR(game_of<A>().scenes.add<B>("A"), "Two scenes are named");
}

struct Counts {
  int pauses = 0;
  int buffered = 0;
};
struct Menu : takt::Scene<Counts> {
  void enter() override { ++shared().pauses; }
  takt::Task<> run() override { co_await input()[Action::pause].pressed(); }
};
struct Level : takt::Scene<Counts> {
  void handle_input() override {
    if (input()[Action::pause].pressed()) {
      scenes().push<Menu>();
    } else if (input()[Action::pause].consume_press(6)) {
      ++shared().buffered;
    }
  }
};

TEST(PauseScene, OnePressOpensItAndTheUncoveredSceneDoesNotSeeTheNext) {
  takt::Simulation simulation{game_of<Level>()};
  for (const char key : std::string_view{".#####..#####...#."}) {
    takt::Input input;
    input.seats[0].hold(Action::pause, key == '#');
    simulation.step(input);
  }
  EXPECT_EQ(simulation.shared<Counts>().pauses, 2);
  EXPECT_EQ(simulation.shared<Counts>().buffered, 0);
}

struct Farewell : takt::Scene<> {
  static inline int left = 0;
  void leave() override { ++left; }
};

TEST(Simulation, ScenesLeaveWhenItEnds) {
  const int before = Farewell::left;
  {
    const takt::Simulation simulation{game_of<Farewell>()};
  }
  EXPECT_EQ(Farewell::left, before + 1);
}

TEST(Simulation, ItsChecksumCoversTheScenesByNamesThatAllCompilersShare) {
  struct Title : takt::Scene<Shared> {
    void update() override { scenes().push<A>(); }
  };
  takt::Simulation simulation{game_of<Title>()};
  const auto with_scenes = [&](auto... names) {
    return takt::Digest{}.add(simulation.world().checksum(), takt::Digest{}.add(names...).value()).value();
  };
  EXPECT_EQ(simulation.checksum(), with_scenes("Title"));
  simulation.step();
  EXPECT_EQ(simulation.checksum(), with_scenes("Title", "Logged"));
}

TEST(Simulation, ASceneThatSharesNothingFitsAnyGame) {
  struct Title : takt::Scene<> {
    void update() override { scenes().replace("level"); }
  };
  struct Stage : takt::Scene<Counts> {
    void update() override {
      ++shared().pauses;
      scenes().push<Title>();
    }
  };
  takt::Simulation simulation{{.scenes = takt::SceneList{}.add<Title>("title").add<Stage>("level")}};
  for (int i = 0; i < 4; ++i) simulation.step();
  EXPECT_EQ(simulation.shared<Counts>().pauses, 2);
}

}  // namespace stack_test
