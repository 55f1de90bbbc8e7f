// Starting with whoever is there, coming late, dropping out and coming back.

#include "net/party.hpp"
#include "takt/input_mapper.hpp"

namespace net_lobby_test {

using namespace party;
using takt::NetCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct NetworkLobby : testing::Test, Party {};

takt::Checkpoint rested(int times) { return {.value = {static_cast<std::byte>(times)}}; }

TEST_F(NetworkLobby, ShowsWhoIsThereAndStartsWithThem) {
  Machine& first = listen({.players = 4, .last_frame = 200, .name = "Zoë"});
  EXPECT_FALSE(first->start());
  Machine& second = join({.name = "a\x1b[2J" + std::string(57, 'x') + "€€"});
  run(1);
  const std::string shown = "a?[2J" + std::string(57, 'x');
  for (Machine& machine : machines)
    EXPECT_THAT(machine->players(), ElementsAre("Zoë", shown, std::nullopt, std::nullopt));
  EXPECT_FALSE(second->start());
  EXPECT_TRUE(first->start());
  run(1);
  Machine& late = join();
  run_to_end();
  expect_all_finished_on(200);
  EXPECT_EQ(late->seat(), 2U);
  EXPECT_EQ(first.state().absences[3], 200);
  EXPECT_TRUE(late.simulation->together().is_shared());
  EXPECT_EQ(late.simulation->viewer().seats, 0b0100U);
}

TEST_F(NetworkLobby, AStartCountsFromTheMomentThatAGuestIsShown) {
  Machine& first = listen({.players = 3, .last_frame = 50});
  join();
  run_until([&] { return first->players()[1].has_value(); }, 5);
  EXPECT_TRUE(first->start());
  EXPECT_FALSE(first->started());
  run_to_end();
  expect_all_finished_on(50);
}

TEST_F(NetworkLobby, WaitsForTheHostThoughItIsFullAndKeepsNoSeatThere) {
  Machine& first = listen({.starts_when_full = false});
  Machine& second = join({.identity = 1});
  run(2);
  EXPECT_FALSE(first->started());
  second->leave();
  run(1);
  Machine& third = join({.identity = 2});
  run(1);
  EXPECT_EQ(third->seat(), 1U);
}

TEST_F(NetworkLobby, StartsFromACheckpointsValueAndRecordsAReplayFromThere) {
  Machine& first = listen({.last_frame = 100, .start = rested(7)});
  Machine& second = join();
  run_to_end();
  expect_all_finished_on(100);
  EXPECT_EQ(second.state().rests, 7);
  EXPECT_TRUE(second.simulation->together().is_shared());
  EXPECT_FALSE(first.simulation->saves().available());
}

TEST_F(NetworkLobby, TheLargestCheckpointArrivesAndALargerOneIsRefusedAtOnce) {
  takt::Checkpoint large = rested(3);
  large.value.resize(takt::net::Options::start_limit + 1);
  EXPECT_THAT([&] { Party{}.listen({.start = large}); },
              testing::ThrowsMessage<takt::Error>(HasSubstr("1048576 bytes")));
  large.value.pop_back();
  listen({.start = large});
  Machine& second = join();
  run_until([&] { return second->confirmed_frame() > 1; }, 10);
  EXPECT_EQ(second.state().rests, 3);
}

TEST_F(NetworkLobby, AGuestWhoseGameCannotReadTheCheckpointSaysSo) {
  Machine& first = listen({.start = rested(1)});
  Machine& second = join();
  second.game.resume = [](takt::Simulation&, const takt::Checkpoint&) { throw takt::Error{"no such level"}; };
  run(2);
  EXPECT_EQ(second.code(), NetCode::cannot_start);
  EXPECT_THAT(second.message(), HasSubstr("no such level"));
  EXPECT_FALSE(first->started());
}

TEST_F(NetworkLobby, WhoeverComesLateStartsFromTheLatestCheckpoint) {
  Machine& first = listen({.players = 3, .last_frame = 6000, .keep_all_input = true});
  first.player = [](std::int64_t frame) {
    takt::Input input = walks(11)(frame);
    input.seats[0].hold(duel::film, frame >= 50 && frame < 53);  // so that turns and frames differ
    input.seats[0].hold(duel::rest, frame % 1000 == 500);
    input.seats[0].axes[0] = static_cast<std::int16_t>(frame / 100 * 100);
    return input;
  };
  join();
  run(1);
  first->start();
  run_until([&] { return first->confirmed_frame() > 5600; }, 120);
  Machine& late = join();
  Machine& watcher = join({.spectate = true});
  EXPECT_LT(run_until([&] { return late->started() && !late->catching_up(); }), 1.5);
  run_to_end();
  expect_all_finished_on(6000);
  EXPECT_EQ(late.entered, 5500);
  EXPECT_EQ(watcher.entered, 5500);
  EXPECT_GT(first.state().places[2], 0);
}

TEST_F(NetworkLobby, AGameThatTracksAGlobalIsEnteredAtItsStart) {
  std::array<int, 3> globals{};
  const auto tracking = [&, next = std::size_t{0}](Machine& machine) mutable {
    machine.game.prepare = [&global = globals.at(next++)](takt::World& world) { world.track(global); };
  };
  std::function<void(Machine&)> prepare = tracking;
  Machine& first = listen({.last_frame = 200}, prepare);
  first.player = holds(duel::rest, 50, 50);
  prepare(join());
  run(2);
  Machine& watcher = join({.spectate = true});
  prepare(watcher);
  run_to_end();
  EXPECT_EQ(watcher.state().rests, 1);
  EXPECT_EQ(watcher.entered, 0);
}

struct NetworkSeats : NetworkLobby {
  NetworkSeats() { run(2); }

  Machine& first = listen();
  Machine& guest = join({.identity = 77});
};

TEST_F(NetworkSeats, AreKeptForWhoeverDroppedOut) {
  guest.link->disconnect({});
  guest.stopped = true;
  run(1);
  Machine& stranger = join({.identity = 78});
  run(2);
  EXPECT_EQ(stranger.code(), NetCode::full);
  EXPECT_TRUE(first->kept_seat_wanted());
  Machine& back = join({.identity = 77});
  run(2);
  EXPECT_EQ(back->seat(), 1U);
  EXPECT_FALSE(first->kept_seat_wanted());
  expect_offline_result();
}

TEST_F(NetworkSeats, GoBackAtOnceToAPlayerWhoseOldConnectionIsStillOpen) {
  guest.stopped = true;
  Machine& back = join({.identity = 77});
  EXPECT_LT(run_until([&] { return back->started() && !back->catching_up(); }), 1.5);
  EXPECT_EQ(back->seat(), 1U);
}

TEST_F(NetworkSeats, AreNotTakenFromALivePlayerByASecondTab) {
  Machine& twin = join({.identity = 77});
  run(2);
  EXPECT_EQ(twin.code(), NetCode::full);
  EXPECT_FALSE(guest->ending());
}

TEST_F(NetworkSeats, AreFreedByTheHost) {
  guest.stopped = true;
  run(2);
  first->free_seats();
  Machine& stranger = join({.identity = 78});
  run(2);
  EXPECT_EQ(stranger->seat(), 1U);
}

TEST_F(NetworkSeats, AreLeftAndThenFreedByLogic) {
  first.player = holds(duel::quit, 150, 150);
  run(2);
  EXPECT_EQ(guest.code(), NetCode::left);
  first.player = holds(duel::quit, 300, 300);
  run(2);
  Machine& stranger = join({.identity = 78});
  run(2);
  EXPECT_EQ(stranger->seat(), 1U);
}

TEST_F(NetworkSeats, StandEmptyWhileAGuestIsAwayAndHoldTheOthersUpForASecondOnly) {
  for (const double away : {1.1, 1.3, 10.0}) {
    const std::int64_t stalls = first->statistics().stalls;
    guest.stopped = true;
    run(away);
    guest.stopped = false;
    run(3);
    const int absences = first.state().absences[1];
    const int place = first.state().places[1];
    run(1);
    EXPECT_LE(first->statistics().stalls - stalls, 62);
    EXPECT_EQ(first.state().absences[1], absences);
    EXPECT_GT(first.state().places[1], place);
  }
  EXPECT_GT(first.state().absences[1], 500);
  EXPECT_THAT(first.notices, HasSubstr("Player 2 is away.\nPlayer 2 is back."));
  EXPECT_FALSE(guest->ending());
  expect_offline_result();
}

TEST_F(NetworkSeats, AreTakenBackAfterAnOutageInEitherDirection) {
  for (const bool towards_listener : {true, false}) {
    network.set_conditions(*guest.link, towards_listener ? dead : rough, towards_listener ? rough : dead);
    run(4);
    network.set_conditions(*guest.link, rough, rough);
    run(3);
    EXPECT_FALSE(guest->ending() || guest->catching_up());
  }
  expect_offline_result();
}

TEST_F(NetworkSeats, OutlastAHostThatStandsForSixteenSeconds) {
  first.stopped = true;
  run(16);
  first.stopped = false;
  const std::int64_t before = guest.frame();
  run(2);
  EXPECT_GT(guest.frame(), before + 100);
  EXPECT_EQ(first.state().absences[1], 0);
}

TEST_F(NetworkSeats, CanBeSavedAtTheConfirmedFrameWhileTheGameGoesOn) {
  for (int visit = 0; visit < 30; ++visit) {
    const std::int64_t shown = first.frame();
    first->at_confirmed_frame([&] { EXPECT_EQ(first.simulation->checksum(), first.checksums.back()); });
    EXPECT_EQ(first.frame(), shown);
    step();
  }
  expect_offline_result();
}

TEST(NetworkLoading, TimeBeforeTheFirstUpdateDoesNotCount) {
  Party party;
  party.listen();
  Machine& slow = party.join();
  slow.owed = Seconds{100};
  party.run(2);
  EXPECT_GT(slow->confirmed_frame(), 0);
}

TEST(NetworkPace, ThreePlayersDoNotStallThoughEachJoinerIsFarFromTheListener) {
  Party party{{Seconds{0.1}}};
  Machine& first = party.listen({.players = 3});
  party.join();
  party.join();
  party.run(15);
  const std::int64_t before = first.frame();
  party.run(30);
  EXPECT_NEAR(static_cast<double>(first.frame() - before), 1800, 5);
}

// Each machine serves its requests as a loop does.
struct OwnMachine : testing::Test, Party {
  OwnMachine() : Party({Seconds{0.085}}) {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      Machine& machine = seat == 0 ? listen() : join();
      machine.player = [this, seat](std::int64_t /*frame*/) { return mappers[seat].take(); };
      machine.on_confirmed = [this, seat] { mappers[seat].serve(machines[seat]->requests()); };
    }
    play(300);
  }

  static takt::Bindings bindings() {
    return takt::Bindings{}
        .bind(duel::name, takt::Key::f3)
        .bind(duel::mute, takt::Key::m)
        .bind(duel::rebind, takt::Key::r)
        .bind(duel::block, takt::Key::b);
  }

  void play(int frames) {
    for (; frames > 0; --frames) {
      step();
      for (std::size_t seat = 0; seat < 2; ++seat) mappers[seat].serve(machines[seat]->requests());
    }
  }

  void tap(std::size_t seat, takt::Key key, const char* text = "") {
    mappers[seat].key(key, true);
    mappers[seat].text(text);
    play(1);
    mappers[seat].key(key, false);
  }

  std::array<takt::InputMapper, 2> mappers{takt::InputMapper{bindings()}, takt::InputMapper{bindings()}};
};

TEST_F(OwnMachine, TakesTextFromThePictureInWhichItsBoxShows) {
  tap(1, takt::Key::f3);
  while (machines[1].simulation->requests().empty()) play(1);
  tap(1, takt::Key::a, "a");
  tap(1, takt::Key::h, "hoy");
  play(60);
  EXPECT_EQ(machines[0].state().name, "ahoy");
}

TEST_F(OwnMachine, KeepsItsSettingsAndKeysFromAnotherPlayersPresses) {
  tap(1, takt::Key::m);
  tap(1, takt::Key::r);
  play(60);
  EXPECT_EQ(mappers[0].settings().get(takt::setting::music_volume), 1);
  EXPECT_FALSE(mappers[0].rebinding());
  EXPECT_EQ(machines[1].state().fetched, "cancelled");

  tap(0, takt::Key::m);
  play(60);
  EXPECT_EQ(mappers[0].settings().get(takt::setting::music_volume), 0);
  EXPECT_EQ(mappers[1].settings().get(takt::setting::music_volume), 1);
}

}  // namespace net_lobby_test
