#include <deque>
#include <optional>
#include <takt/check.hpp>
#include <takt/detail/world/validate.hpp>
#include <takt/inspect.hpp>
#include <takt/reconciler.hpp>
#include <takt/rollback.hpp>

#include "core/fixture.hpp"

// What crosses the border of the arena works, or is refused.

namespace core::border_test {

constexpr std::string_view text = "a text that is too long for a small string";
constexpr const char* takes_back = "would take back memory";
constexpr const char* moved_in = "was moved into this world";

struct Item {
  takt::string name;
  bool operator==(const Item&) const = default;
};

struct Wordy : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return words.c_str(); }
  takt::string words{text};
};

struct Border : Fixture {
  /// Fills all free blocks of the text's size, so that one which two containers share would show.
  void expect_unharmed() {
    auto& all = world.make<takt::vector<takt::string>>();
    for (char letter = 'a'; letter <= 'z'; ++letter) all.emplace_back(text.size(), letter);
    for (std::size_t i = 0; i < all.size(); ++i) EXPECT_EQ(all[i].back(), static_cast<char>('a' + i));
    takt::detail::validate(world);
  }

  /// Changes, grows and restores a string of the world.
  void expect_rewinds(takt::string& string) {
    const std::string before{string};
    const auto saved = world.snapshot();
    for (int round = 0; round < 2; ++round) {
      string[0] = '#';
      string.append(500, '#');
      world.restore(saved);
      EXPECT_EQ(std::string_view{string}, before);
    }
    expect_unharmed();
  }

  static Task<> throw_wordy() {
    throw Wordy{};
    co_return;
  }

  takt::string& line = world.make<takt::string>(text);
  const takt::Stepper<int> stepper{world, [this](const int& /*input*/) { world.step(); }};
};

TEST_F(Border, AFaultWhoseExceptionHasAStringOutlastsARestore) {
  const auto saved = world.snapshot();
  world.spawn(throw_wordy);
  std::optional<takt::Fault> kept;
  try {
    world.step();
  } catch (const takt::Fault& fault) {
    world.restore(saved);
    kept = fault;
  }
  expect_unharmed();
  EXPECT_EQ(kept.value().failures()[0].message, text);
  EXPECT_ERROR(std::rethrow_exception(kept->failures()[0].exception), std::string{text});
  kept.reset();
  expect_unharmed();
}

TEST_F(Border, SuchAnExceptionKeepsItsTypeInAWorldThatNeverRewinds) {
  world.on_fault([](const takt::Fault& fault) {
    EXPECT_THROW(std::rethrow_exception(fault.failures()[0].exception), Wordy);
  });
  world.spawn(throw_wordy);
  run(1);
}

TEST_F(Border, AnExceptionWithNoContainerAlwaysKeepsItsType) {
  static_cast<void>(world.snapshot());
  world.on_fault([&](const takt::Fault& fault) {
    EXPECT_THROW(std::rethrow_exception(fault.failures()[0].exception), std::out_of_range);
    note("reported");
  });
  world.spawn([&]() -> Task<> { co_return static_cast<void>(takt::string{text}.at(500)); });
  run(1);
  EXPECT_LOG("reported@1");
}

TEST_F(Border, ItIsReportedUnderTheCheckAndUnderRollback) {
  world.spawn(throw_wordy);
  EXPECT_ERROR(takt::checked(stepper).step(0), std::string{text});
  expect_unharmed();

  world.spawn(throw_wordy);
  takt::Rollback<int> rollback{stepper};
  const std::int64_t start = rollback.save();
  rollback.advance(0);
  rollback.load(start);
  rollback.advance(0);
  EXPECT_ERROR(rollback.confirm(start + 1), std::string{text});
  expect_unharmed();
}

TEST_F(Border, ARestoreIsRefusedWhileTheLoopHandlesSuchAnExceptionOfAConstructor) {
  struct Fails {
    Fails() { throw Wordy{}; }
  };
  const auto saved = world.snapshot();
  try {
    world.make<Fails>();
  } catch (const Wordy& error) {
    EXPECT_ERROR(world.restore(saved), takes_back);
    EXPECT_EQ(error.what(), text);
  }
  world.restore(saved);
}

TEST_F(Border, AReconcilerStopsTheTextThatItStarted) {
  auto& outbox = world.make<takt::Events<Item>>();
  const auto tell = [&](const Item& item, std::uint64_t /*id*/) { note(item.name); };
  takt::Reconciler<Item> reconciler{{.start = tell, .stop = tell}};
  const auto saved = world.snapshot();
  outbox.emit(Item{line});
  run(1);
  reconciler.record(1, outbox);
  const std::string started = take_log();
  world.restore(saved);
  run(1);
  expect_unharmed();
  reconciler.record(1, outbox);
  EXPECT_LOG(started);
  EXPECT_THAT(started, testing::StartsWith(std::string{text}));
}

TEST_F(Border, ACopyThatTheLoopMakesOutlastsARestoreAndTheWorld) {
  auto& names = world.make<takt::vector<Item>>(3U, Item{line});
  const auto saved = world.snapshot();
  {
    const takt::vector<Item> copy = names;
    world.restore(saved);
    expect_unharmed();
    EXPECT_EQ(copy, names);
  }
  expect_unharmed();

  takt::string brief = takt::World{}.make<takt::string>("brief");
  brief += text;
  EXPECT_TRUE(brief.starts_with("briefa text"));
}

TEST_F(Border, ReadingAStringFromOutsideChangesNothingInTheWorld) {
  const takt::MemoryUse before = takt::WorldView{world}.memory();
  const takt::string cut = line.substr(0, 22) + "!";
  const takt::string joined = line + line;
  EXPECT_EQ(cut, "a text that is too lon!");
  EXPECT_EQ(joined.size(), 2 * text.size());
  EXPECT_EQ(takt::WorldView{world}.memory().live, before.live);
  EXPECT_EQ(takt::WorldView{world}.memory().used, before.used);
}

TEST_F(Border, AStringOfTheLoopRewindsByWhicheverRouteItEnters) {
  const auto before = world.snapshot();
  takt::string named = line + "!";
  expect_rewinds(world.make<takt::string>(std::move(named)));
  expect_rewinds(world.make<Item>(Item{line.substr(1)}).name);
  expect_rewinds(world.make<Item>(Item{line.substr(0, 3)}).name);
  expect_rewinds(world.make<std::optional<Item>>().emplace(Item{line}).name);
  expect_rewinds(world.make<takt::vector<Item>>().emplace_back(Item{line}).name);
  expect_rewinds(line = line + "?");
  takt::string{line + "swapped"}.swap(line);
  expect_rewinds(line);

  takt::string* parameter = nullptr;
  world.spawn(
      [&](takt::string own) -> Task<> {
        parameter = &own;
        co_await takt::forever();
      },
      line + "!");
  run(1);
  expect_rewinds(*parameter);
  world.restore(before);
}

TEST_F(Border, NestedContainersOfTheLoopAreRefusedOnceMovedIn) {
  auto& slot = world.make<std::optional<takt::vector<Item>>>();
  takt::vector<Item> items(2, Item{line});
  slot.emplace(std::move(items));
  EXPECT_ERROR(static_cast<void>(world.snapshot()), moved_in);
  items = *slot;
  slot.reset();
  expect_rewinds(slot.emplace(items)[1].name);
}

TEST_F(Border, AContainerMovedInFromAnotherWorldIsRefusedAndACopyRewinds) {
  takt::World other;
  auto& theirs = other.make<takt::string>(text);
  auto& slot = world.make<std::optional<takt::string>>(theirs);
  expect_rewinds(*slot);
  slot.emplace(std::move(theirs));
  EXPECT_ERROR(static_cast<void>(world.snapshot()), moved_in);
  slot.reset();
  expect_rewinds(line);
}

TEST_F(Border, ARestoreIsRefusedOnlyIfAnOutsideContainersMemoryIsNewer) {
  takt::vector<int> mine{{1, 2, 3}, world};
  auto saved = world.snapshot();
  const takt::string brief{"brief", world};
  const takt::vector<int> empty{world};
  auto& inside = world.make<std::deque<int, takt::Allocator<int>>>();
  inside.resize(5000);  // it allocates through copies of its allocator on the stack
  world.restore(saved);

  mine.resize(100);
  run(1);
  EXPECT_ERROR(world.restore(saved), takes_back);
  EXPECT_EQ(world.frame(), 1);
  world.restore(world.snapshot());
  mine.clear();
  mine.shrink_to_fit();
  world.restore(saved);
  expect_unharmed();
}

TEST_F(Border, AlsoIfItTookTheMemoryOverFromAContainerOfTheWorld) {
  const auto saved = world.snapshot();
  const auto expect_refusal = [&](auto take) {
    {
      takt::string mine{world};
      [[maybe_unused]] const auto kept = take(mine);
      EXPECT_ERROR(world.restore(saved), takes_back);
    }
    world.restore(saved);
    EXPECT_EQ(line, text);
  };
  expect_refusal([&](takt::string& /*mine*/) { return std::move(line); });
  expect_refusal([&](takt::string& mine) { return &(mine = std::move(line)); });
  expect_refusal([&](takt::string& mine) { return mine.swap(line), 0; });
  expect_unharmed();
}

TEST_F(Border, AContainerThatHasGivenItsMemoryToTheWorldRefusesNothing) {
  const auto saved = world.snapshot();
  takt::string mine{text, world};
  expect_rewinds(world.make<Item>(Item{std::move(mine)}).name);
  world.restore(saved);
}

TEST_F(Border, NorDoesAnAllocatorThatServesAnotherLibrary) {
  takt::Allocator<int> allocator{world};
  const auto saved = world.snapshot();
  world.make<int*>(allocator.allocate(10));
  world.restore(saved);
  expect_unharmed();
}

TEST_F(Border, AContainerThatNamedItsWorldKeepsItsItemsButCannotGrowOnceThatIsGone) {
  std::optional<takt::World> brief{std::in_place};
  takt::string full{text, *brief};
  takt::string small{"small", *brief};
  brief.reset();
  EXPECT_EQ(full, text);
  EXPECT_ERROR(small += text, "world is gone");
}

TEST_F(Border, AHandleOfAnotherWorldIsRestoredLikeAnyValue) {
  std::optional<takt::World> other{std::in_place};
  const auto idle = []() -> Task<> { co_await takt::forever(); };
  auto& handle = world.make<takt::TaskHandle>(other->spawn(idle));
  const auto saved = world.snapshot();
  for (int round = 0; round < 3; ++round) {
    handle = {};
    world.restore(saved);
    EXPECT_TRUE(handle.running());
  }
  other.emplace().spawn(idle);  // which takes the first one's place in the process
  world.restore(saved);
  EXPECT_FALSE(handle.running());
}

}  // namespace core::border_test
