#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <takt/actors.hpp>
#include <takt/inspect.hpp>
#include <takt/scene.hpp>
#include <takt/simulation.hpp>
#include <takt/takt.hpp>
#include <utility>
#include <vector>

#include "support/errors.hpp"

namespace names_test {

using takt::Task;
using testing::ElementsAre;

std::vector<std::string> task_names(const takt::World& world) {
  std::vector<std::string> names;
  for (const takt::TaskView task : takt::WorldView{world}.tasks()) names.emplace_back(task.name());
  return names;
}

struct Guard {};

template <class T, int size>
struct Squad {
  static Task<> rest(std::size_t /*frames*/) { co_await takt::forever(); }
  template <class U>
  static Task<> march() {
    co_await takt::forever();
  }
};

template <class Fn>
Task<> call(Fn /*fn*/) {
  co_await takt::forever();
}

Task<std::function<void(int)>> choose() {
  co_await takt::forever();
  co_return {};
}

struct Functor {
  Task<> operator()() const { co_await takt::forever(); }
};

void spawn_lambda(takt::World& world) {
  world.spawn([]() -> Task<> { co_await takt::forever(); });
}

TEST(Names, TemplatesGoByTheSameWholeNameWithEachCompiler) {
  takt::World world;
  world.spawn(Squad<std::pair<std::string, int>, 1>::rest, 1U);
  world.spawn(Squad<Guard, 3>::rest, 1U);
  world.spawn(Squad<int, 3>::march<Guard>);
  const auto nothing = [] {};
  world.spawn(call<decltype(nothing)>, nothing);
  world.spawn(choose);
  world.spawn(Functor{});
  spawn_lambda(world);
  EXPECT_THAT(task_names(world),
              ElementsAre("names_test::Squad<std::pair<std::string, int>, 1>::rest",
                          "names_test::Squad<names_test::Guard, 3>::rest", "names_test::Squad<int, 3>::march",
                          "names_test::call", "names_test::choose", "names_test::Functor::operator()",
                          "lambda in names_test::spawn_lambda"));
}

struct Enemy {
  Task<> run() { co_await takt::forever(); }
};
struct Bat : Enemy {
  void update() {
    if (takt::frame() == 2) throw takt::Error{"no wings"};
  }
};

TEST(Names, AnActorsTasksGoByItsTypeBeforeAndAfterTheirFirstTurn) {
  takt::World world;
  world.make<takt::Actors<Enemy>>().add<Bat>();
  EXPECT_THAT(task_names(world), ElementsAre("names_test::Bat::update", "names_test::Bat::run"));
  world.step();
  EXPECT_THAT(task_names(world), ElementsAre("names_test::Bat::update", "names_test::Bat::run"));
  EXPECT_ERROR(world.step(), "task 'names_test::Bat::update' failed in frame 2: no wings");
}

constexpr takt::Action fire{0, "fire"};
constexpr takt::Action unbound{3, "unbound"};

struct Range : takt::Scene<> {
  Task<> run() override {
    co_await takt::any(input()[fire].pressed(), input().seat(1)[takt::Action::left].held(),
                       input()[unbound].released());
  }
};

TEST(Names, AWaitForInputNamesItsAction) {
  takt::Game game;
  game.scenes.add<Range>("range");
  game.bindings.bind(fire, takt::Key::space);
  takt::Simulation simulation{game};
  simulation.step();
  std::vector<std::string> waits;
  for (const takt::LineView branch : takt::WorldView{simulation.world()}.tasks().back().line().branches())
    waits.push_back(branch.waiting_for());
  EXPECT_THAT(waits,
              ElementsAre("`fire` to be pressed", "`left` to be held in seat 1", "action 3 to be released"));
}

}  // namespace names_test
