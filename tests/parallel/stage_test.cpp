#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <takt/observer.hpp>

#include "parallel/colony.hpp"
#include "parallel/journal.hpp"
#include "support/errors.hpp"

namespace stage_test {

using namespace parallel_support;
using takt::ActionBuffer;
using takt::Tick;
using testing::ElementsAre;

TEST(Stage, OneChecksumHoldsForAnyNumberOfThreads) {
  EXPECT_EQ(colony_checksum(nullptr), pinned_colony_checksum);
  for (const std::size_t count : {1U, 2U, 3U, 8U}) {
    Threads threads{count};
    EXPECT_EQ(colony_checksum(&threads), pinned_colony_checksum) << count << " threads";
  }
}

struct Enemy {
  int health = 10;
};

struct Fight {
  takt::Pool<Enemy> enemies;
  takt::Handle<Enemy> x = enemies.add(), y = enemies.add();
  takt::Stage<Fight> stage{"fight", *this};
};

struct Remove {
  takt::Handle<Enemy> enemy;
  Enemy* target(Fight& fight) const { return fight.enemies.get(enemy); }
  void apply(Fight& fight, Enemy& /*enemy*/) const { fight.enemies.remove(enemy); }
};

struct Damage {
  takt::Handle<Enemy> enemy;
  Enemy* target(Fight& fight) const { return fight.enemies.get(enemy); }
  void apply(Fight& /*fight*/, Enemy& hit) const { --hit.health; }
};

TEST(Stage, AnActionOnARemovedEntityIsSkippedAndCounted) {
  for (const std::size_t count : {1U, 8U}) {
    Threads threads{count};
    takt::World world{{.executor = &threads}};
    auto& fight = world.make<Fight>();
    fight.stage.add("remove",
                    [](const Fight& f, Tick&, ActionBuffer<Remove>& out) { out.push(Remove{f.x}); });
    fight.stage.add_each("damage", &Fight::enemies,
                         [](const Fight&, takt::Handle<Enemy> enemy, const Enemy&, Tick&,
                            ActionBuffer<Damage>& out) { out.push(Damage{enemy}); });
    fight.stage.run();

    EXPECT_EQ(fight.stage.applied(), 2);
    EXPECT_EQ(fight.stage.skipped(), 1);
    EXPECT_EQ(fight.enemies.get(fight.x), nullptr);
    EXPECT_EQ(fight.enemies.get(fight.y)->health, 9);
  }
}

TEST(Stage, UpdatesAPoolAroundItsHoles) {
  takt::World world;
  auto& fight = world.make<Fight>();
  const auto z = fight.enemies.add(3);
  fight.enemies.remove(fight.y);
  fight.stage.add_update("heal", &Fight::enemies,
                         [](const Fight&, Enemy& enemy, Tick&) { enemy.health *= 2; });
  fight.stage.run();
  EXPECT_EQ(fight.enemies.get(fight.x)->health, 20);
  EXPECT_EQ(fight.enemies.get(z)->health, 6);
  EXPECT_EQ(fight.enemies.size(), 2);
}

TEST(Stage, EverySystemReadsTheStateFromBeforeTheRun) {
  Desk desk;
  desk.journal.numbers = {1, 2, 3};
  desk.stage.add_update("rotate", &Journal::numbers, [](const Journal& j, std::size_t i, int& number, Tick&) {
    number = j.numbers[(i + 1) % 3];
  });
  desk.stage.add("a", writes<'a'>);
  desk.stage.add("look", [](const Journal& j, Tick&, ActionBuffer<Write>& out) {
    out.push(Write{j.text.empty() && j.numbers[0] == 1 ? 'y' : 'n'});
  });
  desk.stage.run();
  EXPECT_THAT(desk.journal.numbers, ElementsAre(2, 3, 1));
  EXPECT_EQ(desk.journal.read(), "ay");
}

struct Append {
  int number;
  void apply(Journal& journal) const { journal.numbers.push_back(number + journal.numbers[0]); }
};

TEST(Stage, ActionsSeeTheUpdatedItemsAndMayResizeTheRange) {
  Desk desk;
  desk.journal.numbers = {1};
  desk.stage.add("grow", [](const Journal&, Tick&, ActionBuffer<Append>& out) { out.push(Append{100}); });
  desk.stage.add_update("double", &Journal::numbers, [](const Journal&, int& n, Tick&) { n *= 2; });
  desk.stage.run();
  desk.stage.run();
  EXPECT_THAT(desk.journal.numbers, ElementsAre(4, 204, 104));
}

TEST(Stage, VisitsEachItemOnceInOrderWhateverTheSize) {
  for (const std::size_t size : {0U, 1U, 63U, 64U, 129U, 1000U}) {
    Desk desk;
    std::string expected;
    for (std::size_t i = 0; i < size; ++i) {
      desk.journal.numbers.push_back(static_cast<int>('a' + (i % 23)));
      expected += static_cast<char>(desk.journal.numbers.back());
    }
    desk.stage.add_each("spell", &Journal::numbers,
                        [](const Journal&, int n, Tick&, ActionBuffer<Write>& out) {
                          out.push(Write{static_cast<char>(n)});
                        });
    desk.stage.run();
    EXPECT_EQ(desk.journal.read(), expected);
  }
}

struct alignas(64) Wide {
  char letter;
  void apply(Journal& journal) const {
    journal.text += reinterpret_cast<std::uintptr_t>(this) % 64 == 0 ? letter : '?';
  }
};

TEST(Stage, ActionsOfSeveralKindsKeepTheirOrderAndAlignment) {
  Desk desk;
  desk.stage.add("mixed", [](const Journal&, Tick&, ActionBuffer<Write, Wide>& out) {
    for (int i = 0; i < 3; ++i) {
      out.push(Wide{'W'});
      out.push(Write{'w'});
    }
  });
  desk.stage.run();
  EXPECT_EQ(desk.journal.read(), "WwWwWw");
}

void roll(const Journal& /*journal*/, int& number, Tick& tick) { number = tick.random(0, 2'000'000'000); }

TEST(Stage, AnItemsRandomStreamDoesNotDependOnTheChunking) {
  Desk few;
  Desk many;
  few.journal.numbers.resize(50);
  many.journal.numbers.resize(2000);
  for (Desk* desk : {&few, &many}) {
    desk->stage.add_update("roll", &Journal::numbers, roll);
    desk->stage.run();
  }
  EXPECT_TRUE(std::ranges::equal(few.journal.numbers, std::span{many.journal.numbers}.first(50)));
}

TEST(Stage, EachRunSystemAndItemDrawsDifferentNumbers) {
  Desk desk;
  desk.journal.numbers.resize(200);
  desk.stage.add_update("low", [](Journal& j) { return std::span{j.numbers}.first(100); }, roll);
  desk.stage.add_update("high", [](Journal& j) { return std::span{j.numbers}.last(100); }, roll);
  std::set<int> drawn;
  for (int run = 0; run < 3; ++run) {
    desk.stage.run();
    drawn.insert(desk.journal.numbers.begin(), desk.journal.numbers.end());
  }
  EXPECT_EQ(drawn.size(), 600);
}

struct Timed {
  std::array<double, 2> seen{};
  takt::Stage<Timed> stage{"timed", *this};
};

TEST(Stage, KeepsTheTimeOfItsScope) {
  takt::World world{{.frames_per_second = 10}};
  world.step();
  auto& scope = world.make<takt::Scope>();
  auto& timed = scope.make<Timed>();
  timed.stage.add_update("look", &Timed::seen, [](const Timed&, std::size_t i, double& seen, Tick& tick) {
    seen = i == 0 ? static_cast<double>(tick.frame()) : tick.dt();
  });
  timed.stage.start(takt::Phase::logic);
  scope.set_speed(0.5);
  world.step();
  EXPECT_THAT(timed.seen, ElementsAre(1, 0.05));

  auto pause = scope.pause();
  world.step();
  EXPECT_EQ(timed.seen[0], 1);
  pause.release();
  world.step();
  EXPECT_EQ(timed.seen[0], 2);
}

takt::Task<> write_each_frame(Journal& journal, char letter) {
  for (;;) {
    journal.text += letter;
    co_await takt::next_frame();
  }
}

TEST(Stage, StartedRunsInItsPhaseUntilCancelled) {
  Desk desk;
  desk.stage.add("p", writes<'p'>);
  const takt::TaskHandle task = desk.stage.start(takt::Phase::physics);
  desk.world.spawn({.phase = takt::Phase::late}, write_each_frame, desk.journal, 'z');
  desk.world.spawn(write_each_frame, desk.journal, 'a');
  EXPECT_ERROR(desk.stage.start(takt::Phase::late), "'rules' has been started already");
  desk.world.step();
  desk.world.step();
  task.cancel();
  desk.world.step();
  desk.stage.start(takt::Phase::input);
  desk.world.step();
  EXPECT_EQ(desk.journal.read(), "apzapzazpaz");
}

takt::Task<> run_a_local_stage(Journal& journal) {
  takt::Stage stage{"local", journal};
  stage.add("s", writes<'s'>);
  stage.run();
  journal.text += '.';
  stage.start(takt::Phase::late);
  co_await takt::wait_frames(2);
}

TEST(Stage, ALocalOfATaskRunsAtOnceAndEndsWithIt) {
  Desk desk;
  desk.world.spawn(run_a_local_stage, desk.journal);
  for (int i = 0; i < 4; ++i) desk.world.step();
  EXPECT_EQ(desk.journal.read(), "s.ss");
  EXPECT_EQ(desk.world.scope().size(), 0);
}

struct Nest {
  Journal journal;
  takt::Stage<Nest> stage{"outer", *this};
};

struct Bracket {
  void apply(Nest& nest) const {
    nest.journal.text += '(';
    nest.journal.stage.run();
    nest.journal.text += ')';
  }
};

TEST(Stage, AnActionMayRunAnotherStage) {
  takt::World world;
  auto& nest = world.make<Nest>();
  nest.journal.stage.add("i", writes<'i'>);
  nest.journal.stage.add("j", writes<'j'>);
  for (const char* name : {"first", "second"})
    nest.stage.add(name, [](const Nest&, Tick&, ActionBuffer<Bracket>& out) { out.push(Bracket{}); });
  nest.stage.run();
  nest.stage.run();
  EXPECT_EQ(nest.journal.read(), "(ij)(ij)(ij)(ij)");
}

struct Spans final : takt::Observer {
  using Observer::Observer;
  void begin_span(std::string_view name) override { text += "(" + std::string{name}; }
  void end_span() override { text += ')'; }
  std::string text;
};

TEST(Stage, ShowsItsSystemsToAnObserver) {
  takt::World world;
  auto& journal = world.make<Journal>();
  journal.stage.add("a", writes<'a'>);
  journal.stage.add("b", writes<'b'>);
  Spans spans{world};
  journal.stage.run();
  EXPECT_EQ(spans.text, "(rules(a)(b)(apply))");
}

}  // namespace stage_test
