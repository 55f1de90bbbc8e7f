#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "parallel/journal.hpp"
#include "support/errors.hpp"

namespace failure_test {

using namespace parallel_support;
using takt::ActionBuffer;
using takt::Tick;

struct SystemFailure : testing::Test, Desk {};

void breaks(const Journal& /*journal*/, Tick& /*tick*/, ActionBuffer<Write>& actions) {
  actions.push(Write{'!'});
  throw std::runtime_error{"broken"};
}

template <class Fn>
std::vector<takt::Failure> failures_of(Fn fn) {
  try {
    fn();
  } catch (const takt::Fault& fault) {
    return fault.failures();
  }
  return {};
}

TEST_F(SystemFailure, IsNamedByTheFramesFaultAndNothingIsApplied) {
  journal.numbers = {1};
  stage.add("fine", writes<'a'>);
  stage.add_update("count", &Journal::numbers, [](const Journal&, int& n, Tick&) { ++n; });
  const auto line = std::source_location::current().line() + 1;
  stage.add("aim", breaks);
  const takt::TaskHandle task = stage.start(takt::Phase::logic);

  const auto failures = failures_of([&] { world.step(); });
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(failures[0].task, "rules/aim");
  EXPECT_EQ(failures[0].message, "broken");
  EXPECT_EQ(failures[0].frame, 1);
  EXPECT_EQ(failures[0].spawned_at.line(), line);
  EXPECT_THROW(std::rethrow_exception(failures[0].exception), std::runtime_error);
  EXPECT_EQ(journal.read(), "");
  EXPECT_EQ(journal.numbers[0], 1);
  EXPECT_FALSE(task.running());
}

takt::Task<> run_once(Journal& journal) {
  journal.stage.run();
  co_return;
}

TEST_F(SystemFailure, EndsTheTaskThatRanTheStage) {
  stage.add("aim", breaks);
  world.spawn({.name = "boss"}, run_once, journal);
  const auto failures = failures_of([&] { world.step(); });
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(failures[0].task, "boss");
  EXPECT_THAT(failures[0].message, testing::HasSubstr("'rules/aim' failed in frame 1: broken"));
}

TEST_F(SystemFailure, ListsEachSystemOnceWithItsFirstBadItem) {
  journal.numbers.resize(500);
  std::iota(journal.numbers.begin(), journal.numbers.end(), 0);
  stage.add_each("check", &Journal::numbers, [](const Journal&, int n, Tick&, ActionBuffer<Write>&) {
    if (n % 100 == 37) throw std::runtime_error{std::to_string(n)};
  });
  stage.add("aim", breaks);
  const auto failures = failures_of([&] { stage.run(); });
  ASSERT_EQ(failures.size(), 2);
  EXPECT_EQ(failures[0].message, "37");
  EXPECT_EQ(failures[1].message, "broken");
}

TEST_F(SystemFailure, LeavesNoActionBehindForTheNextRun) {
  stage.add("a", writes<'a'>);
  stage.add("needs numbers", [](const Journal& j, Tick&, ActionBuffer<Write>& out) {
    out.push(Write{'b'});
    static_cast<void>(j.numbers.at(0));
  });
  EXPECT_THROW(stage.run(), takt::Fault);
  journal.numbers = {1};
  stage.run();
  EXPECT_EQ(journal.read(), "ab");
}

struct Call {
  void (*fn)(Journal&);
  void apply(Journal& journal) const { fn(journal); }
};

template <void (*fn)(Journal&)>
void calls(const Journal& /*journal*/, Tick& /*tick*/, ActionBuffer<Call>& actions) {
  actions.push(Call{fn});
}

void run_again(Journal& journal) { journal.stage.run(); }
void add_another(Journal& journal) { journal.stage.add("late", writes<'x'>); }
void make_on_the_heap(Journal& journal) {
  const takt::Outside outside;
  const auto stage = std::make_unique<takt::Stage<Journal>>("heap", journal);
}

TEST_F(SystemFailure, OfAnActionKeepsTheEarlierActionsAndDropsTheLater) {
  stage.add("a", writes<'a'>);
  stage.add("again", calls<run_again>);
  stage.add("c", writes<'c'>);
  EXPECT_ERROR(stage.run(),
               "one of its actions threw: Running a stage is not allowed in an action of that same");
  EXPECT_EQ(journal.read(), "a");
}

TEST_F(SystemFailure, AnActionCannotAddToItsOwnStage) {
  stage.add("adder", calls<add_another>);
  EXPECT_ERROR(stage.run(), "Adding a system is not allowed in an action of that same stage, 'rules'");
}

TEST_F(SystemFailure, TwoUpdatesOfOneItemAreRefused) {
  const auto count = [](const Journal&, int& n, Tick&) { ++n; };
  journal.numbers = {0, 0, 0};
  stage.add_update("tail", [](Journal& j) { return std::span{j.numbers}.last(2); }, count);
  stage.add_update("head", [](Journal& j) { return std::span{j.numbers}.first(2); }, count);
  EXPECT_ERROR(stage.run(), "'tail' and 'head' of stage 'rules' update the same items");
  EXPECT_EQ(journal.numbers[1], 0);
}

TEST_F(SystemFailure, AStageOutsideItsWorldIsRefused) {
  EXPECT_ERROR(const takt::Stage loose("loose", journal), "A Stage must lie in its world");
  stage.add("heap", calls<make_on_the_heap>);
  EXPECT_ERROR(stage.run(), "A Stage must lie in its world");
}

// A pointer is the usual hole in const.
struct Leaky {
  explicit Leaky(takt::World& home, void (*deed)(Leaky&)) : world(&home), misdeed(deed) {
    stage.add_each("rogue", &Leaky::items,
                   [](const Leaky& leaky, int, Tick&) { leaky.misdeed(*leaky.self); });
  }

  takt::World* world;
  void (*misdeed)(Leaky&);
  Leaky* self = this;
  takt::vector<int> items = takt::vector<int>(16);
  takt::Pulse pulse;
  takt::Signal<int> signal;
  takt::Events<int> events;
  takt::Pool<int> pool;
  takt::Handle<int> handle = pool.add(1);
  takt::Stage<Leaky> stage{"leaky", *this};
};

takt::Task<> idle() { co_return; }

TEST(InsideASystem, ChangingTheWorldIsAnErrorOnEveryThread) {
  const std::vector<void (*)(Leaky&)> misdeeds{
      [](Leaky& l) { l.pulse.emit(); },
      [](Leaky& l) { l.signal.set(1); },
      [](Leaky& l) { l.events.emit(1); },
      [](Leaky& l) { l.world->spawn(idle); },
      [](Leaky& l) { l.world->make<int>(); },
      [](Leaky& l) { l.pool.add(2); },
      [](Leaky& l) { l.pool.remove(l.handle); },
      [](Leaky& l) { l.items.reserve(1000); },
      [](Leaky& l) { static_cast<void>(takt::vector<int>(l.items).size()); },
      [](Leaky& l) { l.world->scope().cancel(); },
      [](Leaky& l) { l.stage.run(); },
      [](Leaky& l) { l.stage.start(takt::Phase::late); },
      [](Leaky&) { static_cast<void>(takt::random()); }};

  for (const std::size_t count : {1U, 4U}) {
    for (std::size_t i = 0; i < misdeeds.size(); ++i) {
      SCOPED_TRACE(i);
      Threads threads{count};
      takt::World world{{.executor = &threads}};
      auto& leaky = world.make<Leaky>(world, misdeeds[i]);
      EXPECT_ERROR(leaky.stage.run(), "not allowed inside a parallel system");
      leaky.pulse.emit();
      world.step();
      EXPECT_EQ(leaky.signal.get(), 0);
      EXPECT_EQ(leaky.pool.size(), 1);
    }
  }
}

TEST(InsideASystem, SignalsAndPoolsMayBeRead) {
  Threads threads{4};
  takt::World world{{.executor = &threads}};
  auto& leaky = world.make<Leaky>(world, [](Leaky& l) {
    if (!l.pulse || l.signal.get() != 3 || !l.signal.changed() || *l.events.begin() != 4 ||
        !l.pool.get(l.handle))
      throw std::runtime_error{"misread"};
  });
  leaky.pulse.emit();
  leaky.signal.set(3);
  leaky.events.emit(4);
  leaky.stage.start(takt::Phase::logic);
  EXPECT_NO_THROW(world.step());
  EXPECT_ERROR(world.step(), "misread");
}

struct Doomed {
  std::optional<takt::Stage<Doomed>> stage{std::in_place, "doomed", *this};
};

struct Destroy {
  void apply(Doomed& doomed) const { doomed.stage.reset(); }
};

TEST(StageDeathTest, AnActionThatDestroysItsStageIsFatal) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  takt::World world;
  auto& doomed = world.make<Doomed>();
  doomed.stage->add("end", [](const Doomed&, Tick&, ActionBuffer<Destroy>& out) { out.push(Destroy{}); });
  EXPECT_DEATH(doomed.stage->run(), "'doomed' was destroyed by one of its own actions");
}

}  // namespace failure_test
