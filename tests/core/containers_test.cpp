#include <memory>
#include <sstream>
#include <takt/detail/world/validate.hpp>
#include <takt/inspect.hpp>
#include <unordered_map>

#include "core/fixture.hpp"

namespace core::containers_test {

using testing::ElementsAre;
using testing::Pair;

constexpr const char* long_text = "a text that is too long for a small string";

struct Reward {
  virtual ~Reward() = default;
  [[nodiscard]] virtual int worth() const = 0;
};

struct Tagged {
  std::int64_t tag = 1;
};

struct Gold : Tagged, Reward {
  explicit Gold(int amount) : coins(static_cast<std::size_t>(amount), 1) {}
  [[nodiscard]] int worth() const override { return static_cast<int>(coins.size()); }
  takt::vector<int> coins;
};

struct Quest {
  takt::deque<takt::string> steps;
  takt::set<int> places;
  takt::map<takt::string, takt::vector<int>> counts;
  takt::unique_ptr<Reward> reward;
  takt::function<int(int)> score;
};

using Log = takt::unordered_map<takt::string, Quest>;

void meddle(Log& log) {
  const takt::string name = long_text + takt::string{std::to_string(takt::random(0, 9))};
  const int number = takt::random(0, 99);
  Quest& quest = log[name];
  switch (takt::random(0, 7)) {
    case 0: quest.steps.push_back(name); break;
    case 1: quest.places.insert(number); break;
    case 2: quest.counts[name + std::to_string(number % 3)].push_back(number); break;
    case 3: quest.reward = takt::make_unique<Gold>(number); break;
    case 4: quest.score = [name, number](int bonus) { return bonus + number + name.back(); }; break;
    case 5: quest.score = log.begin()->second.score; break;
    case 6: quest = std::exchange(log.begin()->second, {}); break;
    default: log.erase(name);
  }
}

std::uint64_t digest_of(const Log& log) {
  takt::Digest digest;
  for (const auto& [name, quest] : log) {
    digest.add(name, quest.steps, quest.places, quest.counts);
    digest.add(quest.reward ? quest.reward->worth() : -1, quest.score ? quest.score(1) : -1);
  }
  return digest.value();
}

using Containers = Fixture;

TEST_F(Containers, TheyNestFreelyRewindAndLeakNothing) {
  const std::size_t before = [&] {
    world.spawn([]() -> Task<> { co_return; });  // the scheduler keeps the tables that this makes
    run(1);
    return takt::WorldView{world}.memory().live;
  }();
  const auto task = world.spawn([]() -> Task<> {
    Log log;
    takt::watch("log", [&] { return digest_of(log); });
    for (;; co_await takt::next_frame()) meddle(log);
  });
  for (int round = 0; round < 20; ++round) {
    const auto saved = world.snapshot();
    run(25);
    const std::uint64_t first = world.checksum();
    world.restore(saved);
    run(25);
    ASSERT_EQ(world.checksum(), first);
    takt::detail::validate(world);
  }
  task.cancel();
  EXPECT_EQ(takt::WorldView{world}.memory().live, before);
}

TEST_F(Containers, AnUnorderedMapIteratesInTheOrderOfInsertion) {
  auto& map = world.make<takt::unordered_map<int, char>>();
  map = {{30, 'a'}, {10, 'b'}, {20, 'c'}};
  const char* kept = &map.at(20);
  EXPECT_FALSE(map.emplace(10, 'x').second);
  EXPECT_FALSE(map.insert_or_assign(30, 'A').second);
  EXPECT_EQ(map.erase(10) + map.erase(10), 1U);
  map[10] = 'B';
  for (int key = 100; key < 1000; ++key) map.try_emplace(key);
  EXPECT_EQ(erase_if(map, [](const auto& item) { return item.first >= 100; }), 900U);
  EXPECT_THAT(map, ElementsAre(Pair(30, 'A'), Pair(20, 'c'), Pair(10, 'B')));
  EXPECT_THROW(static_cast<void>(map.at(5)), std::out_of_range);
  EXPECT_EQ(map, (takt::unordered_map<int, char>{{10, 'B'}, {20, 'c'}, {30, 'A'}}));
  EXPECT_NE(map, (takt::unordered_map<int, char>{{10, 'B'}, {20, 'c'}, {30, 'a'}}));
  EXPECT_TRUE(*kept == 'c' && kept == &map.find(20)->second);
}

TEST_F(Containers, TheLoopFillsAndCopiesThemAndTheyStillRewind) {
  auto& log = world.make<Log>();
  Quest& quest = log[long_text];
  quest.steps.emplace_back(long_text);
  quest.counts[long_text] = {1, 2};
  quest.score = [text = takt::string{long_text}](int bonus) { return bonus + text.back(); };
  auto& flat = world.make<takt::unordered_map<int, int>>(takt::unordered_map<int, int>{{1, 2}, {3, 4}});
  auto& number = world.make<takt::unique_ptr<int>>(takt::make_unique<int>(7));
  const std::uint64_t digest = digest_of(log);
  const auto saved = world.snapshot();

  const auto counts = quest.counts;
  const auto score = quest.score;
  log.clear();
  flat.erase(1);
  *number = 8;
  number.reset();
  world.restore(saved);
  EXPECT_EQ(digest_of(log), digest);
  EXPECT_EQ(counts, log.at(long_text).counts);
  EXPECT_EQ(score(1), 1 + 'g');
  EXPECT_THAT(flat, ElementsAre(Pair(1, 2), Pair(3, 4)));
  EXPECT_EQ(*number, 7);
}

TEST_F(Containers, AnObjectWithADestructorThatWasMadeOutsideIsRefusedWithTheCure) {
  auto& quest = world.make<Quest>();
  quest.reward = takt::make_unique<Gold>(3);
  EXPECT_ERROR(static_cast<void>(world.snapshot()), "Build it inside make() or a task");
  quest.reward = nullptr;
  EXPECT_GT(world.snapshot().size(), 0U);
}

TEST_F(Containers, APointerToABaseDestroysTheWholeObjectAndItsWatches) {
  struct Derived : Counted, Tagged {
    explicit Derived(int& count) : Counted(count) {
      takt::watch("tag", [this] { return tag; });
    }
  };
  world.spawn([&]() -> Task<> {
    takt::unique_ptr<Tagged> base = takt::make_unique<Derived>(live);
    note(live + std::ssize(world.readings()));
    base.reset();
    co_return note(live + std::ssize(world.readings()));
  });
  run(1);
  EXPECT_LOG("2@1 0@1");
}

TEST_F(Containers, AListOfPointersCanDropItsHead) {
  struct Node {
    int value;
    takt::unique_ptr<Node> next;
  };
  world.spawn([&]() -> Task<> {
    takt::unique_ptr<Node> head;
    for (int i = 1; i <= 3; ++i) head = takt::make_unique<Node>(i, std::move(head));
    for (; head; head = std::move(head->next)) note(head->value);
    co_return;
  });
  run(1);
  EXPECT_LOG("3@1 2@1 1@1");
}

TEST_F(Containers, AnUnqualifiedMakeUniqueIsStillTheStandardOne) {
  using std::make_unique;
  const std::unique_ptr<takt::string> text = make_unique<takt::string>(takt::string{"text"});
  EXPECT_EQ(*text, "text");
}

TEST_F(Containers, AFunctionMayBeEmptyOrATask) {
  takt::function<void()> empty = static_cast<void (*)()>(nullptr);
  EXPECT_EQ(empty, nullptr);
  EXPECT_ERROR(empty(), "An empty takt::function");
  empty = [&] { return ++live; };
  empty();
  EXPECT_EQ(live, 1);

  const auto& task =
      world.make<takt::function<Task<>(int)>>([this, name = takt::string{long_text}](int frames) -> Task<> {
        co_await takt::wait_frames(frames);
        note(name.substr(0, 6));
      });
  world.spawn(task, 1);
  run(2);
  EXPECT_LOG("a text@2");
}

TEST_F(Containers, AStringIsHashedJoinedAndPrintedLikeAStandardOne) {
  const auto& name = world.make<takt::string>("ann");
  EXPECT_EQ((std::unordered_map<takt::string, int>{{name, 1}}.at("ann")), 1);
  std::ostringstream out;
  out << std::to_string(1) + (". " + name + ": " + std::to_string(20));
  EXPECT_EQ(out.str(), "1. ann: 20");
}

}  // namespace core::containers_test
