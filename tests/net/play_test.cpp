// What a game may do over a network: end, fail, skip, ask, type and sound.

#include <fstream>

#include "net/party.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/session.hpp"

namespace net_play_test {

using namespace party;
using testing::ElementsAre;
using testing::HasSubstr;

struct NetworkPlay : testing::Test, Party {
  Machine& left = listen({.input_delay = 0});
  Machine& right = join({.input_delay = 0});
};

TEST_F(NetworkPlay, AGuessedEndThatLateInputTakesBackEndsNothing) {
  left.player = holds(duel::strike, 100, 100);
  right.player = holds(duel::block, 100, 100);
  left.on_confirmed = [&] { EXPECT_FALSE(left.simulation->finished()); };
  run_until([&] { return left.simulation->finished(); });
  EXPECT_FALSE(left->ending());
  run(2);
  EXPECT_FALSE(left->ending() || right->ending());
  EXPECT_GT(left->confirmed_frame(), 200);
}

TEST_F(NetworkPlay, ARealEndIsReachedByAllThoughTheLastPacketsAreLost) {
  left.player = holds(duel::strike, 100, 100);
  run_until([&] { return left.frame() == 99; });
  network.set_conditions(*right.link, rough, dead);
  run(3);
  EXPECT_EQ(left.ending(), Kind::finished);
  EXPECT_FALSE(right->ending());
  network.set_conditions(*right.link, dead, rough);
  run_until([&] { return right->ending().has_value(); });
  network.set_conditions(*right.link, dead, dead);
  run_to_end();
  expect_all_finished_on(100);
  EXPECT_EQ(left.notices, "Player 2 has joined.\n");
}

TEST_F(NetworkPlay, OnlyAConfirmedFrameReportsItsFaultAndOnlyOnce) {
  left.player = [](std::int64_t frame) { return holds(duel::crash, 0, 0)(frame % 100); };
  right.player = holds(duel::block, 100, 100);
  run_until([&] { return left.frame() > 250; });
  EXPECT_THAT(left.faults, ElementsAre(200));
  EXPECT_THAT(right.faults, ElementsAre(200));
}

TEST_F(NetworkPlay, AFaultThatMakesTheListenerLeaveIsReportedByAll) {
  Machine& watcher = join({.spectate = true});
  left.player = holds(duel::crash, 200, 200);
  run(1);
  watcher.stopped = true;
  run_until([&] { return left.frame() == 199; });
  network.set_conditions(*right.link, rough, dead);  // so that the input and the goodbye come together
  run_until([&] { return !left.faults.empty(); });
  left->leave();
  network.set_conditions(*right.link, rough, rough);
  watcher.stopped = false;
  run_to_end();
  for (Machine& machine : machines) {
    EXPECT_THAT(machine.faults, ElementsAre(200));
    EXPECT_EQ(machine.ending(), Kind::left);
  }
}

TEST_F(NetworkPlay, ASoundPlaysOnceThoughACorrectionMovesIt) {
  left.player = holds(duel::ring, 100, 110);
  right.player = holds(duel::ring, 99, 110);
  run(3);
  EXPECT_EQ(left.sounds, 1);
  EXPECT_EQ(right.sounds, 1);
}

TEST_F(NetworkPlay, ASkipRunsAtOnceOnNeutralInputAndItsButtonIsNotPressedAgain) {
  int presses = 0;
  left.player = [&](std::int64_t frame) { return holds(duel::film, 1, 20)(frame < 50 ? 0 : ++presses); };
  run(3);
  EXPECT_EQ(left.state().films, 1);
  EXPECT_GT(right->confirmed_frame(), duel::film_frames + 120);
  const takt::Replay replay = right->recording();
  for (std::int64_t frame = 51; frame <= 50 + duel::film_frames; ++frame)
    ASSERT_EQ(replay.inputs.input(frame).seats[0].held | replay.inputs.input(frame).seats[1].held, 0U);
  expect_offline_result();
}

TEST_F(NetworkPlay, ASkippedSequenceStillGetsWhatItAsksOfTheInbox) {
  left.local.film_fetches = right.local.film_fetches = true;
  right.player = holds(duel::film, 50, 50);
  run(3);
  EXPECT_EQ(right.state().films, 1);
  EXPECT_EQ(right.state().fetched, "local");
  expect_offline_result();
}

TEST_F(NetworkPlay, TheListenerAloneDoesAnInboxsWorkOnce) {
  left.local.answer = std::string(80'000, 'x');  // more than is under way at once
  right.player = holds(duel::fetch, 50, 50);
  run_until([&] { return right.simulation && !right.state().fetched.empty(); });
  run(0.3);
  EXPECT_EQ(left.local.work_started, 1);
  EXPECT_EQ(right.local.work_started, 0);
  EXPECT_TRUE(std::string_view{right.state().fetched} == left.local.answer);
  expect_offline_result();
}

TEST_F(NetworkPlay, AResultPastTheLimitFailsItsRequestForAll) {
  left.local.answer = std::string(1'100'000, 'x');
  right.player = holds(duel::fetch, 50, 50);
  run(2);
  EXPECT_THAT(std::string{std::string_view{right.state().fetched}}, HasSubstr("over a network the limit is"));
  expect_offline_result();
}

TEST_F(NetworkPlay, OnlyItsOwnMachineIsAskedToTypeAndAllGetTheText) {
  std::string_view to_type = "Ada\n";
  bool typing = false;
  left.player = holds(duel::name, 30, 30);
  left.on_confirmed = [&] { EXPECT_TRUE(left->requests().empty()); };
  right.on_confirmed = [&] { typing = right->requests() == std::vector<takt::SeatRequest>{{}}; };
  right.player = [&](std::int64_t /*frame*/) {
    takt::Input input;
    if (typing && !to_type.empty()) input.seats[0].text[0] = std::exchange(to_type, to_type.substr(1))[0];
    return input;
  };
  run(2);
  EXPECT_EQ(left.state().name, "Ada");
  EXPECT_FALSE(typing);
}

TEST_F(NetworkPlay, APauseLongerThanTheTimeoutDropsNobody) {
  right.player = holds(takt::Action::pause, 30, 30);
  left.player = holds(takt::Action::confirm, 1200, 1200);
  run(19);
  EXPECT_EQ(left.state().absences[2], 30) << "the fight stands still";
  run(3);
  EXPECT_GT(left.state().absences[2], 60);
  EXPECT_EQ(left.state().absences[1], 0);
  EXPECT_FALSE(left->ending() || right->ending());
}

TEST_F(NetworkPlay, ADesyncStopsAllAndNamesTheFirstFrameAndWatch) {
  Machine& watcher = join({.spectate = true});
  right.local.strays_in_frame = 77;
  run_until([&] { return left.frame() >= 74; });
  network.set_conditions(*right.link, {Seconds{0.05}, {}, 0.6}, {Seconds{0.05}, {}, 0.6});
  run_to_end();
  for (Machine& machine : machines) {
    ASSERT_EQ(machine.ending(), Kind::desync);
    EXPECT_EQ(machine->ending()->divergence->first_frame(), 77);
    EXPECT_EQ(machine->ending()->divergence->last_frame(), 77);
  }
  EXPECT_THAT(left.message(),
              HasSubstr("player 2 differ from frame 77. The first watch to differ: stray is 0"));
  EXPECT_THAT(right.message(), HasSubstr("stray is 1, and was 0 there"));
  EXPECT_THAT(watcher.message(), HasSubstr("stray"));

  // Each side's replay has its own checksums.
  duel::Local honest;
  const auto replays = [&](Machine& machine) {
    takt::Simulation simulation{duel::game(honest), {.seed = seed}};
    takt::Session session{simulation, {.rewind = false, .replay = machine->recording()}};
    while (session.replaying()) session.step();
  };
  replays(left);
  EXPECT_THROW(replays(right), takt::Divergence);
}

TEST_F(NetworkPlay, ADesyncInASkipIsFoundToTheFrame) {
  left.player = holds(duel::film, 50, 50);
  left.local.strays_in_frame = 200;
  run_to_end();
  EXPECT_THAT(left.message(), HasSubstr("from frame 200. The first watch to differ: stray is 1"));
  EXPECT_THAT(right.message(), HasSubstr("from frame 200. The first watch to differ: stray is 0"));
}

TEST_F(NetworkPlay, AnotherSceneOnTheStackIsADesync) {
  left.player = holds(takt::Action::pause, 60, 60);
  right.local.pauses_with_help = true;
  run_to_end();
  EXPECT_THAT(left.message(), HasSubstr("from frame 60. In that frame the stack of scenes differs"));
}

TEST_F(NetworkPlay, AHandlerMayLeaveAndMayNotUpdate) {
  right.on_confirmed = [&] {
    if (right->confirmed_frame() != 50) return;
    EXPECT_ERROR(right->update(tick), "A handler has called");
    right->leave();
  };
  run(3);
  EXPECT_TRUE(right->closed());
  EXPECT_EQ(right.ending(), Kind::left);
  EXPECT_EQ(right.frame(), right->confirmed_frame());
  expect_offline_result();
}

TEST_F(NetworkPlay, ADesyncInTheLastFrameIsNoFinish) {
  left.player = holds(duel::strike, 100, 100);
  right.local.strays_in_frame = 100;
  run_to_end();
  EXPECT_EQ(left.ending(), Kind::desync);
  EXPECT_EQ(right.ending(), Kind::desync);
}

TEST_F(NetworkPlay, ASpectatorsDesyncStopsOnlyTheSpectator) {
  run(4);
  Machine& watcher = join({.spectate = true});
  watcher.local.strays_in_frame = 20;
  run(3);
  EXPECT_THAT(watcher.message(), HasSubstr("from frame 20."));
  EXPECT_THAT(left.notices, HasSubstr("A spectator is dropped"));
  EXPECT_FALSE(left->ending() || right->ending());
}

TEST(NetworkOptions, TheEarliestLastFrameEndsAllAndTheRecordingIsAnOrdinaryReplay) {
  const ScratchFile file;
  Party party;
  party.listen({.last_frame = 500});
  Machine& joiner = party.join({.last_frame = 130, .record = file.path});
  party.run_to_end();
  party.expect_all_finished_on(130);
  EXPECT_TRUE(takt::Replay::load(file.path) == joiner->recording());
}

TEST(NetworkOptions, AGameThatNeverStartsLeavesAnOldRecordingAlone) {
  const ScratchFile file;
  std::ofstream{file.path} << "old";
  Party party;
  Machine& first = party.listen({.players = 3, .record = file.path});
  party.join({.record = file.path});
  party.run(1);
  first->leave();
  party.run_to_end();
  EXPECT_EQ(std::filesystem::file_size(file.path), 3U);
}

TEST(NetworkOptions, ARecordingThatCannotBeWrittenIsReportedOnceAndTheGameGoesOn) {
  const ScratchFile missing;
  Party party;
  party.listen({.last_frame = 30, .record = missing.path / "game.replay"});
  party.join();
  EXPECT_ERROR(party.run_to_end(), "game.replay");
  party.run_to_end();
  party.expect_all_finished_on(30);
}

TEST(NetworkOptions, AStepBesideTheSessionIsAnError) {
  Party party;
  party.listen();
  Machine& joiner = party.join();
  party.run(1);
  joiner.simulation->step();
  EXPECT_ERROR(joiner->update(tick), "Step only through the session");
}

TEST(NetworkOptions, MisuseIsAnError) {
  EXPECT_ERROR(Party{}.listen({.players = 5}), "players is 5, and must be from 2 to 4");
  EXPECT_ERROR(Party{}.join({.input_delay = -1}), "input_delay is -1");
  EXPECT_ERROR(Party{}.join({.timeout = Seconds{0}}), "timeout");
  EXPECT_ERROR(static_cast<void>(Party{}.join()->recording()), "no recording");
  EXPECT_ERROR(takt::net::SimulatedNetwork{{.loss = 5}}, "write 5% as 0.05");
  EXPECT_ERROR(takt::net::SimulatedNetwork{{.jitter = Seconds{-1}}}, "not negative");

  duel::Local local;
  takt::Simulation loaded{duel::game(local)};
  loaded.step();
  takt::net::SimulatedNetwork network;
  EXPECT_ERROR(static_cast<void>(takt::net::Session::listen(network.listener(), loaded, {})),
               "from a loaded game");
}

}  // namespace net_play_test
