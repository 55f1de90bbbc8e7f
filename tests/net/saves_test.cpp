#include "takt/saves.hpp"
#include "net/party.hpp"
#include "net/scripted_link.hpp"
#include "support/scratch_file.hpp"

namespace net_saves_test {

using namespace party;
using testing::ElementsAre;
using testing::HasSubstr;

// The first player autosaves as the host does.
struct NetworkSaves : testing::Test, Party {
  NetworkSaves() {
    left.on_confirmed = [this] {
      store.autosave_confirmed(*left.simulation);
      if (left.simulation->checkpoint_frame() == left.frame()) checkpoints.push_back(left.frame());
    };
  }

  [[nodiscard]] std::vector<std::filesystem::path> files() const {
    if (!std::filesystem::exists(folder.path)) return {};
    return {std::filesystem::directory_iterator{folder.path}, {}};
  }

  const ScratchFile folder;
  Machine& left = listen({.input_delay = 0});
  Machine& right = join({.input_delay = 0});
  takt::SaveStore store{left.game, {.folder = folder.path, .threaded = false}};
  std::vector<std::int64_t> checkpoints;
};

TEST_F(NetworkSaves, AGuessedCheckpointIsTakenBackAndSavesNothing) {
  left.player = holds(duel::rest, 100, 100);
  right.player = holds(duel::block, 100, 100);
  run_until([&] { return left.simulation->checkpoint_frame() == 100; });
  EXPECT_EQ(left.state().rests, 1);
  run(1);
  EXPECT_EQ(left.simulation->checkpoint_frame(), 0);
  EXPECT_EQ(left.state().rests, 0);
  EXPECT_THAT(files(), testing::IsEmpty());
  expect_offline_result();
}

TEST_F(NetworkSaves, ACheckpointThatLateInputBringsIsSavedOnceAndLoadsOffline) {
  right.player = holds(duel::rest, 100, 100);
  run(3);
  EXPECT_THAT(checkpoints, ElementsAre(100));
  expect_offline_result();

  store.finish();
  ASSERT_EQ(files().size(), 1U);
  const takt::Save save = takt::Save::load(files().front());
  takt::Simulation loaded{left.game, {.seed = seed}};
  static_cast<void>(takt::SaveLoader{loaded, save}.finish());
  EXPECT_EQ(loaded.world().frame(), 100);
  EXPECT_EQ(loaded.checksum(), right.checksums.at(99));
}

TEST_F(NetworkSaves, AScenesLoadIsRefusedForAllWhateverSavesTheyHave) {
  left.player = holds(duel::rest, 50, 50);
  right.player = holds(duel::load, 100, 100);
  run(3);
  store.finish();
  EXPECT_EQ(files().size(), 1U);
  for (Machine& machine : machines)
    EXPECT_THAT(std::string{std::string_view{machine.state().fetched}}, HasSubstr("not available"));
  EXPECT_FALSE(store.take_load());
  expect_offline_result();
}

TEST_F(NetworkSaves, AGuestsGameGoesAsideAndIsSavedWhereItEnds) {
  const ScratchFile guests;
  takt::SaveStore own{right.game, {.folder = guests.path, .threaded = false}};
  right.on_confirmed = [&] { own.autosave_confirmed(*right.simulation); };
  left.player = holds(duel::rest, 50, 50);
  run(3);
  right.session->leave();
  own.quit(*right.simulation, right.session->recording());
  const std::vector<std::filesystem::path> kept{std::filesystem::directory_iterator{guests.path}, {}};
  ASSERT_THAT(kept, ElementsAre(guests.path / "aside-101.save"));
  EXPECT_EQ(takt::Save::load(kept[0]).frame(), right.frame());
}

TEST(NewsOfSaveSlots, FromAListenerEndsTheSessionAndNeverReachesTheGame) {
  duel::Local local;
  takt::Simulation simulation{duel::game(local), {.seed = 0}};
  scripted::Link link;
  auto session = takt::net::Session::join(
      link, [&](std::uint64_t /*seed*/) -> takt::Simulation& { return simulation; }, {});
  link.welcome();
  link.say(scripted::netplay::Results{{takt::Delivery{0, false, {}}}});  // the save slots' ticket
  for (int turn = 0; turn < 10; ++turn) link.say(scripted::netplay::Entry{});
  for (int frame = 0; frame < 60; ++frame) session.update(takt::Seconds{1.0 / 60});
  ASSERT_TRUE(session.ending());
  EXPECT_THAT(session.ending()->detail, HasSubstr("It has sent what no game sends."));
}

}  // namespace net_saves_test
