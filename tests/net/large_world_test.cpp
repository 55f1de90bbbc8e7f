// A large world is not copied in each frame, and the session goes back to a frame only if something needs
// that.
#include "net/party.hpp"
#include "support/scratch_file.hpp"
#include "takt/saves.hpp"
#include "takt/session.hpp"

namespace large_world_test {

using namespace party;

struct LargeWorld : testing::Test, Party {
  void enlarge(Machine& machine) {
    machine.game.start = [start = machine.game.start](takt::Simulation& simulation) {
      start(simulation);
      simulation.world().make<std::array<char, 1'000'000>>();
    };
    machine.own_handlers = [this](Machine& own) -> takt::net::Handlers {
      return {.input = [&own](std::int64_t frame) { return own.player(frame); },
              .confirmed =
                  [this, &own](takt::Simulation& simulation) {
                    if (&own != &machines.front()) return;
                    ++visits;
                    store.autosave_confirmed(simulation);
                  },
              .needs_confirmed = takt::SaveStore::needs_confirmed};
    };
  }

  const ScratchFile folder;
  int visits = 0;
  Machine& left = listen({.input_delay = 0, .last_frame = 900}, std::bind_front(&LargeWorld::enlarge, this));
  Machine& right = join({.input_delay = 0}, std::bind_front(&LargeWorld::enlarge, this));
  takt::SaveStore store{left.game, {.folder = folder.path, .threaded = false}};
};

TEST_F(LargeWorld, EndsAsAGameThatNeverGuessedWithItsResultsFaultsAndCheckpoints) {
  right.player = [](std::int64_t frame) {
    takt::Input input = walks(5)(frame);
    input.seats[0].hold(duel::fetch, frame % 200 == 10);
    input.seats[0].hold(duel::crash, frame == 333);
    input.seats[0].hold(duel::rest, frame == 500);
    return input;
  };
  run_to_end();
  expect_all_finished_on(900);
  EXPECT_THAT(left.faults, testing::ElementsAre(333));
  EXPECT_EQ(left.local.work_started, 5);
  EXPECT_LT(visits, 150);

  takt::Simulation offline{left.game, {.seed = seed}};
  offline.world().on_fault([](const takt::Fault& /*fault*/) {});
  takt::Session{offline, {.rewind = false}}.catch_up(left->recording());
  EXPECT_EQ(offline.checksum(), right.simulation->checksum());
  EXPECT_EQ(left->recording().checksums.size(), 17U);
  store.finish();
  EXPECT_EQ(takt::Save::load(*std::filesystem::directory_iterator{folder.path}).frame(), 500);
}

TEST_F(LargeWorld, FindsADesyncInItsFrame) {
  right.local.strays_in_frame = 123;
  run_to_end();
  EXPECT_THAT(left.message(), testing::HasSubstr("from frame 123. The first watch to differ: stray"));
}

}  // namespace large_world_test
