#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "parallel/colony.hpp"
#include "parallel/journal.hpp"

namespace memory_test {

using namespace parallel_support;

TEST(StageMemory, ARestoredWorldRepeatsItsFrames) {
  Threads threads{3};
  takt::World world{{.executor = &threads}};
  const auto& colony = world.make<Colony>(200U);
  const auto play = [&] {
    std::vector<std::uint64_t> checksums;
    for (int i = 0; i < 10; ++i) {
      world.step();
      checksums.push_back(world.checksum());
    }
    return checksums;
  };

  play();
  const takt::Snapshot saved = world.snapshot();
  const auto first = play();
  world.restore(saved);
  EXPECT_EQ(play(), first);
  EXPECT_GT(colony.stage.skipped(), 0);
}

TEST(StageMemory, ARestoreUndoesAddingAndOrdering) {
  Desk desk;
  takt::System& a = desk.stage.add("a", writes<'a'>);
  const takt::Snapshot saved = desk.world.snapshot();
  desk.stage.add("b", writes<'b'>).before(a);
  desk.stage.run();
  EXPECT_EQ(desk.journal.read(), "ba");
  desk.world.restore(saved);
  desk.stage.run();
  EXPECT_EQ(desk.journal.read(), "a");
}

struct Addresses {
  std::set<const void*> seen;
};

struct Note {
  void apply(Addresses& addresses) const {
    const takt::Outside outside;
    addresses.seen.insert(this);
  }
};

// AddressSanitizer holds freed blocks back, so under it a buffer made anew would show as new addresses.
TEST(StageMemory, BuffersAreReusedAndStayOutOfSnapshots) {
  takt::World world;
  Addresses addresses;
  auto& stage = world.make<takt::Stage<Addresses>>("notes", addresses);
  stage.add("note", [](const Addresses&, takt::Tick&, takt::ActionBuffer<Note>& out) {
    for (int i = 0; i < 5000; ++i) out.push(Note{});
  });
  const std::size_t size = world.snapshot().size();
  for (int run = 0; run < 3; ++run) stage.run();
  EXPECT_EQ(addresses.seen.size(), 5000);
  EXPECT_EQ(world.snapshot().size(), size);
}

}  // namespace memory_test
