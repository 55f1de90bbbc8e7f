// Who gets in, who goes, and what a bad link or a bad peer can do.

#include <random>

#include "net/connection.hpp"
#include "net/party.hpp"
#include "net/table.hpp"

namespace net_table_test {

using namespace party;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
namespace netplay = takt::detail::netplay;

struct NetworkTable : testing::Test, Party {};

TEST_F(NetworkTable, TheGameWaitsForAllAndSaysForWhom) {
  Machine& first = listen({.players = 3});
  Machine& second = join();
  EXPECT_THAT(first->awaited_seats(), ElementsAre(1, 2));
  EXPECT_THAT(second->awaited_seats(), ElementsAre(0));
  run(20);
  EXPECT_THAT(first->awaited_seats(), ElementsAre(2));
  EXPECT_THAT(second->awaited_seats(), ElementsAre(2));
  EXPECT_EQ(first.frame(), 0);
  Machine& third = join();
  EXPECT_LT(run_until([&] { return third->started() && second->started(); }), 1);
  EXPECT_EQ(third->seat(), 2U);
  EXPECT_THAT(first->awaited_seats(), IsEmpty());
}

TEST_F(NetworkTable, AnotherGameIsRefusedBeforeFrameOneAndToldWhatDiffers) {
  const takt::ConstantSource<int> level{"level", takt::Digest{}.add(1), [] { return 1; }};
  const takt::ConstantSource<int> edited{"level", takt::Digest{}.add(2), [] { return 2; }};
  const takt::ConstantSource<int> extra{"extra", takt::Digest{}, [] { return 3; }};
  const auto with_level = [&](Machine& machine) {
    machine.game.prepare = [&](takt::World& world) { world.declare(level); };
  };
  Machine& first = listen({}, with_level);
  const auto expect_refusal = [&](const std::function<void(takt::Game&)>& change, const std::string& words) {
    Machine& stranger = join();
    with_level(stranger);
    change(stranger.game);
    run_until([&] { return stranger->closed(); }, 2);
    EXPECT_EQ(stranger.ending(), Kind::refused);
    EXPECT_THAT(stranger.message(), HasSubstr(words));
    EXPECT_THAT(first.notices, HasSubstr(words));
    EXPECT_EQ(first.frame(), 0);
  };
  expect_refusal([](takt::Game& game) { game.name = "chess"; }, "plays 'duel', and this is 'chess'");
  expect_refusal([](takt::Game& game) { game.version = 3; }, "version 0 of the game, and this is version 3");
  expect_refusal([](takt::Game& game) { game.frames_per_second = 30; },
                 "60 frames a second, and this has 30");
  expect_refusal([](takt::Game& game) { game.prepare = {}; }, "'level' is the listener's alone");
  expect_refusal([&](takt::Game& game) { game.prepare = [&](takt::World& world) { world.declare(edited); }; },
                 "'level' differs");
  expect_refusal([&](takt::Game& game) { game.prepare = [&](takt::World& world) { world.declare(extra); }; },
                 "lacks the constant data 'extra'");
  with_level(join());
  run(2);
  EXPECT_GT(first->confirmed_frame(), 60);
}

TEST_F(NetworkTable, AListenerWithAnotherProtocolIsRefused) {
  Machine& joiner = join();
  netplay::Endpoint endpoint{network.listener(), Seconds{15}};
  run(1);
  netplay::Connection connection{endpoint, endpoint.link.receive().value().peer};
  connection.write(netplay::Offer{.protocol = netplay::protocol_version + 1});
  for (int copy = 0; copy < 3; ++copy) connection.send({}, true, false);
  run_to_end(2);
  EXPECT_EQ(joiner.ending(), Kind::refused);
  EXPECT_THAT(joiner.message(), HasSubstr("a version of Takt that this one cannot play with"));
}

TEST_F(NetworkTable, AFullTableRefusesAndPlaysOn) {
  Machine& first = listen({.max_spectators = 1});
  join();
  join({.spectate = true});
  run(1);
  Machine& player = join();
  Machine& watcher = join({.spectate = true});
  run(2);
  EXPECT_THAT(player.message(), HasSubstr("The table is full"));
  EXPECT_THAT(watcher.message(), HasSubstr("no room for another spectator"));
  EXPECT_TRUE(player->closed() && player->ending()->failed());
  EXPECT_GT(first->confirmed_frame(), 140);
}

TEST_F(NetworkTable, AKilledPlayersSeatIsNeutralFromTheSameFrameForAll) {
  Machine& first = listen({.players = 3, .timeout = Seconds{2}, .last_frame = 300, .patience = Seconds{2}});
  Machine& second = join();
  run(0.5);
  Machine& killed = join();
  run(2);
  network.set_conditions(*second.link, rough, dead);  // so it has less of the third's input than the first
  run(0.1);
  killed.stopped = true;
  run(0.5);
  network.set_conditions(*second.link, rough, rough);
  run(0.5);
  EXPECT_THAT(first->awaited_seats(), ElementsAre(2));
  EXPECT_THAT(second->awaited_seats(), ElementsAre(2));
  run_to_end();
  expect_all_finished_on(300);
  EXPECT_GT(second.state().absences[2], 150);
  EXPECT_THAT(first.notices, HasSubstr("Player 3 is out of reach. It has not answered for 2 seconds."));
}

TEST_F(NetworkTable, APlayerLeavesAndReturnsUnheardAndHoldsNobodyUp) {
  Machine& first = listen({.last_frame = 900});
  first.player = holds(duel::ring, 200, 200);
  Machine& second = join();
  run(2);
  second->leave();
  EXPECT_LE(run_until([&] { return second->closed(); }), 1);
  second.stopped = true;
  EXPECT_FALSE(second->ending()->failed());
  run(8);
  EXPECT_THAT(first.notices, HasSubstr("Player 2 has left."));

  const std::int64_t stalls = first->statistics().stalls;
  Machine& back = join();
  back.on_confirmed = [&] {
    EXPECT_TRUE(back->catching_up() || back->confirmed_frame() > 600) << back->confirmed_frame();
  };
  run(2);
  const duel::State& state = first.state();
  const int absences = state.absences[1];
  const int place = state.places[1];
  run_to_end();
  expect_all_finished_on(900);
  EXPECT_GT(absences, 480);
  EXPECT_EQ(state.absences[1], absences);
  EXPECT_GT(state.places[1], place);
  EXPECT_EQ(back.sounds, 0);
  EXPECT_FALSE(back->catching_up());
  EXPECT_EQ(first->statistics().stalls, stalls);
}

TEST_F(NetworkTable, APlayerWhoRestartsBeforeTheTimeoutWaitsForTheSeat) {
  Machine& first = listen({.timeout = Seconds{3}, .last_frame = 200, .patience = Seconds{3}});
  Machine& crashed = join();
  run(1);
  crashed.stopped = true;
  run(0.5);
  Machine& back = join();
  run_to_end();
  expect_all_finished_on(200);
  EXPECT_EQ(back->seat(), 1U);
  EXPECT_LT(first.state().absences[1], 60);
}

TEST_F(NetworkTable, ASilentPlayerWhoComesBackKeepsTheSeat) {
  Machine& first = listen({.patience = Seconds{15}});
  Machine& sleeper = join();
  run(1);
  sleeper.stopped = true;
  run(0.5);
  Machine& hopeful = join();
  run(2);
  EXPECT_FALSE(hopeful->ending());
  sleeper.stopped = false;
  run(1);
  EXPECT_THAT(hopeful.message(), HasSubstr("The table is full"));
  EXPECT_EQ(first.state().absences[1], 0);
}

TEST_F(NetworkTable, WhenTheListenerLeavesTheOthersAreTold) {
  Machine& first = listen();
  Machine& second = join();
  run(1);
  first->leave();
  run_to_end(1.1);
  EXPECT_EQ(second.ending(), Kind::left);
  EXPECT_EQ(second->ending()->message, "The host has left, so the game is over.");
  EXPECT_EQ(second.frame(), second->confirmed_frame());
}

TEST_F(NetworkTable, ASpectatorJoinsLongAfterTheStartAndRunsToWhereTheListenerHasLeft) {
  Machine& first = listen({.paced = false});
  Machine& second = join({.paced = false});
  run(1);
  second->leave();
  run_until([&] { return first.frame() > 5500; });
  Machine& watcher = join({.spectate = true});
  run_until([&] { return watcher->confirmed_frame() > 0; });
  EXPECT_TRUE(watcher->catching_up());
  first->leave();
  run_to_end();
  EXPECT_EQ(watcher.ending(), Kind::left) << watcher.message();
  EXPECT_GE(watcher.frame(), first.frame());
  EXPECT_EQ(watcher.checksums.at(first.checksums.size() - 1), first.checksums.back());
  EXPECT_FALSE(watcher->seat());
  EXPECT_EQ(watcher->statistics().rollbacks, 0);
}

TEST_F(NetworkTable, ASpectatorThatStallsOrIsKilledCostsThePlayersNoFrame) {
  Machine& first = listen({.timeout = Seconds{15}, .last_frame = 1100});
  Machine& second = join();
  Machine& stalled = join({.spectate = true});
  Machine& killed = join({.spectate = true});
  run(1.5);
  const std::int64_t before = first.frame();
  stalled.stopped = killed.stopped = true;
  run(10);
  EXPECT_NEAR(static_cast<double>(first.frame() - before), 600, 3);
  stalled.stopped = false;
  run(6);
  EXPECT_FALSE(stalled->catching_up());
  EXPECT_EQ(first->statistics().stalls + second->statistics().stalls, 0);
  run_to_end();
  expect_all_finished_on(1100);
  EXPECT_THAT(first.notices, HasSubstr("A spectator is out of reach"));
}

TEST_F(NetworkTable, AProcessThatStopsForThreeSecondsIsAwaitedAndBothGoOn) {
  Machine& first = listen({.last_frame = 400, .patience = Seconds{15}});
  Machine& second = join();
  for (Machine* sleeper : {&first, &second}) {
    run(1.5);
    Machine& other = sleeper == &first ? second : first;
    EXPECT_THAT(other->awaited_seats(), IsEmpty());
    sleeper->stopped = true;
    run(3);
    EXPECT_THAT(other->awaited_seats(), ElementsAre((*sleeper)->seat()));
    EXPECT_GT(other->statistics().stalls, 120);
    sleeper->stopped = false;
  }
  run_to_end();
  expect_all_finished_on(400);
}

TEST(NetworkOneWay, LossOfAllPacketsEitherWayGivesAMessageWithinTheTimeout) {
  for (const bool towards_listener : {true, false}) {
    for (const double after : {0, 2}) {
      Party party;
      Machine& first = party.listen({.timeout = Seconds{3}});
      Machine& second = party.join({.timeout = Seconds{3}});
      party.run(after);
      party.network.set_conditions(*second.link, towards_listener ? dead : rough,
                                   towards_listener ? rough : dead);
      party.run(3.6);
      EXPECT_TRUE(second->closed());
      EXPECT_EQ(second.ending(), Kind::lost);
      EXPECT_THAT(first.notices, HasSubstr("is out of reach"));
      EXPECT_FALSE(first->ending());
      party.expect_offline_result();
    }
  }
}

TEST(NetworkPace, TheDelayFollowsTheRoundTripUnlessItIsSet) {
  Party party{{Seconds{0.005}}};
  Machine& first = party.listen();
  Machine& second = party.join({.input_delay = 3});
  party.run(4);
  EXPECT_EQ(first->statistics().input_delay, 1);
  party.network.set_conditions(*second.link, {Seconds{0.1}}, {Seconds{0.1}});
  party.run(8);
  EXPECT_NEAR(first->statistics().round_trip.count(), 0.21, 0.03);
  EXPECT_NEAR(first->statistics().input_delay, 5, 1);
  EXPECT_EQ(second->statistics().input_delay, 3);
}

TEST(NetworkPace, AFastClockOrAShortDelayDoesNotLeaveOnePlayerAllTheRollbacks) {
  Party party;
  Machine& first = party.listen({.input_delay = 0});
  Machine& second = party.join({.input_delay = 3});
  second.clock = 1.01;
  party.run(20);
  const auto load = [](Machine& machine) {
    return static_cast<double>(machine->statistics().frames_rolled_back);
  };
  EXPECT_NEAR(load(first) / (load(first) + load(second)), 0.5, 0.15);
  EXPECT_EQ(second->statistics().stalls, 0);
}

// A peer that speaks the protocol, and says what the test likes.
struct NetworkIntruder : testing::Test, Party {
  void pump(double seconds) {
    for (int left = static_cast<int>(seconds * 60); left > 0; --left) {
      step();
      endpoint.now += tick;
      while (const auto event = endpoint.link.receive())
        if (event->kind == takt::net::LinkEvent::Kind::packet) connection.receive(event->bytes);
      while (const auto message = connection.read())
        if (const auto* stop = std::get_if<netplay::Stop>(&*message)) refusal = stop->cause;
      connection.send({}, true, false);
    }
  }

  void get_in(bool spectate) {
    connection.write(netplay::Hello{spectate});
    if (!spectate) connection.write(netplay::Ready{});
    pump(1);
  }

  static netplay::Entry entry(std::size_t seat, const takt::SeatInput& input) {
    netplay::Table table{4};
    table.add(seat, {input});
    return table.encode(seat, 1);
  }

  void expect_refusal() {
    pump(2);
    EXPECT_THAT(refusal, HasSubstr("what no game sends"));
    EXPECT_FALSE(first->ending());
  }

  Machine& first = listen();
  netplay::Endpoint endpoint{network.join(), Seconds{15}};
  netplay::Connection connection{endpoint, {}};
  std::string refusal;
};

TEST_F(NetworkIntruder, SetsItsOwnSeat) {
  get_in(false);
  connection.write(entry(1, {.held = duel::strike.bit()}));
  pump(1);
  EXPECT_EQ(first.ending(), Kind::finished);
}

TEST_F(NetworkIntruder, CannotSetAnotherSeat) {
  get_in(false);
  connection.write(entry(0, {.held = duel::strike.bit()}));
  expect_refusal();
}

TEST_F(NetworkIntruder, CannotPlayAsASpectator) {
  join();
  get_in(true);
  connection.write(entry(1, {.held = duel::strike.bit()}));
  expect_refusal();
}

TEST_F(NetworkIntruder, CannotSendResults) {
  get_in(false);
  connection.write(netplay::Results{{{1, false, {}}}});
  expect_refusal();
}

TEST_F(NetworkIntruder, IsDroppedForInputFarAhead) {
  get_in(false);
  for (int turn = 0; turn < 5000; ++turn) connection.write(netplay::Entry{1});
  expect_refusal();
  pump(2);
  EXPECT_GT(first.state().absences[1], 0) << "little of it was kept";
}

TEST_F(NetworkIntruder, CannotPutControlCharactersIntoANotice) {
  connection.write(netplay::Stop{takt::NetCode::refused, "\x1b[2J\nPlayer 2 has joined."});
  pump(1);
  EXPECT_EQ(first.notices, "A joiner has given up: ?[2J?Player 2 has joined.\n");
}

TEST_F(NetworkIntruder, NoiseAndOversizedPacketsDoNotDisturbTheGame) {
  Machine& second = join();
  std::mt19937 random{5};
  for (int round = 0; round < 200; ++round) {
    step();
    netplay::Bytes noise(round % 10 == 0 ? 5000 : random() % 100);
    for (std::byte& byte : noise) byte = static_cast<std::byte>(random());
    endpoint.link.send({}, noise);
  }
  EXPECT_GT(first->statistics().packets_ignored, 100);
  EXPECT_GT(second->confirmed_frame(), 150);
  expect_offline_result();
}

TEST(NetworkStream, KeepsABoundedAmountOfWhatIsNotRead) {
  const netplay::Bytes piece(netplay::piece_size);
  netplay::IncomingStream stream;
  for (std::uint64_t index = 1; index < 1000; ++index) stream.add({index * piece.size(), piece});
  stream.add({0, piece});
  EXPECT_LE(stream.received(), netplay::stream_window + piece.size());
  for (int count = 0; count < 5000; ++count) stream.add({stream.received(), piece});
  EXPECT_LT(stream.received(), netplay::message_limit + (2 * netplay::stream_window));
}

}  // namespace net_table_test
