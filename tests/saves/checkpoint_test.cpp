#include <gtest/gtest.h>

#include <random>
#include <sstream>
#include <takt/rewind.hpp>

#include "saves/quest.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"

namespace checkpoint_test {

using namespace quest;
using Played = quest::Run;

// Starts the game, and then holds keys at random, among them those for checkpoints and the pause menu.
std::vector<takt::Input> wandering(unsigned seed, std::size_t frames) {
  std::mt19937 random{seed};
  std::vector<takt::Input> inputs{holding({Action::confirm})};
  while (inputs.size() < frames) {
    takt::Input input = inputs.back();
    for (const Action action : {Action::right, Action::confirm, Action::up, Action::pause, talk})
      if (random() % 12 == 0) input.seats[0].held ^= action.bit();
    inputs.push_back(input);
  }
  return inputs;
}

TEST(Checkpoint, EndsScenesAndTasksAndRebuildsFromTheValue) {
  Played run;
  run.tap(Action::confirm);
  run.play(5, holding({Action::right}));
  run.play(1, holding({Action::up, talk}));
  EXPECT_EQ(run.simulation.checkpoint_frame(), 8);
  run.play(30);
  EXPECT_EQ(run.session.frame(), 38);
  EXPECT_EQ(run.shared().progress.floor, 2);
  EXPECT_EQ(run.shared().progress.keys, 0);
  EXPECT_EQ(run.shared().x, 0);
}

TEST(Checkpoint, CarriesHeldInputAndTheMusic) {
  Played run;
  run.tap(Action::confirm);
  run.play(70, holding({Action::right}));
  run.play(1, holding({Action::right, Action::up}));
  Played loaded{game(), run.save()};
  for (Played* each : {&run, &loaded}) {
    each->play(3, holding({Action::right, Action::up}));
    EXPECT_EQ(each->shared().progress.floor, 2);
    EXPECT_EQ(each->shared().jumps, 0);
    ASSERT_EQ(each->simulation.audio().music().held().size(), 2U);
    EXPECT_EQ(each->simulation.audio().music().held()[0].position, takt::Seconds{75.0 / 60});
  }
  EXPECT_EQ(loaded.simulation.audio().music().held(), run.simulation.audio().music().held());
}

TEST(Checkpoint, WhatTheFirstScenePlayedIsNotHeardAfterALoad) {
  Played run;
  run.play(1, holding({Action::confirm}));
  ASSERT_EQ(run.simulation.audio().started().size(), 1U);
  Played loaded{game(), run.save()};
  loaded.play(1);
  EXPECT_TRUE(loaded.simulation.audio().started().empty());
}

TEST(Checkpoint, WhatStartMadeGoesAndWhatPrepareAndTheLoopMadeStays) {
  takt::Game made = game();
  made.start = [](takt::Simulation& simulation) {
    simulation.world().watch("started", [] { return 2; });
    simulation.world().make<takt::Scope>();
  };
  made.prepare = [](takt::World& world) {
    world.watch("prepared", world.make<int>(1));
    world.make<takt::Scope>();
  };
  Played run{made, {.rewind = false}};
  run.simulation.world().watch("loop", run.simulation.world().make<int>(3), takt::Watched::by_tools);
  run.tap(Action::confirm);
  for (int floor = 0; floor < 3; ++floor) run.tap(Action::up);
  EXPECT_EQ(run.simulation.world().readings().size(), 4U);
  Played loaded{made, run.save()};
  loaded.play(1);
  EXPECT_EQ(loaded.shared().report->frames_lost, 0);
}

TEST(Checkpoint, TakesNoMoreMemoryEachTime) {
  Played run{game(), {.rewind = false}};
  run.tap(Action::confirm);
  const auto size_after = [&](int floors) {
    for (; floors > 0; --floors) {
      run.tap(Action::up);
      run.play(60);
    }
    return run.simulation.world().snapshot().size();
  };
  const std::size_t early = size_after(100);
  EXPECT_LE(size_after(300), early + 4096);
}

TEST(Checkpoint, RewindsLikeAnyFrameAlsoUnderTheCheck) {
  Played run{game(), {.check = true}};
  std::vector<std::uint64_t> sums{run.simulation.checksum()};
  for (const takt::Input& input : wandering(1, 150)) {
    run.session.step(input);
    sums.push_back(run.simulation.checksum());
  }
  ASSERT_GT(run.shared().progress.floor, 2);
  for (std::int64_t frame = 150; frame >= 0; frame -= 5) {
    run.session.seek(frame);
    ASSERT_EQ(run.simulation.checksum(), sums[static_cast<std::size_t>(frame)]);
    ASSERT_LE(run.simulation.checkpoint_frame(), frame);
  }
}

TEST(SharedInputs, AppendAndTruncateAgreeWithAPlainList) {
  std::mt19937 random{1};
  const auto below = [&](std::int64_t end) {
    return static_cast<std::int64_t>(random() % static_cast<unsigned>(end));
  };
  takt::InputLog<unsigned> log;
  std::vector<unsigned> plain{0};
  for (int round = 0; round < 40; ++round) {
    for (std::int64_t count = 1 + below(900); count > 0; --count) log.push(plain.emplace_back(random() % 3));
    const std::int64_t first = below(log.last_frame());
    const std::int64_t last = first + below(log.last_frame() - first + 1);
    takt::InputLog<unsigned> part{first};
    part.append(log, first + below(last - first + 1));
    part.append(log, last);
    takt::InputLog<unsigned> expected{first};
    for (std::int64_t frame = first + 1; frame <= last; ++frame)
      expected.push(plain[static_cast<std::size_t>(frame)]);

    log.truncate(log.last_frame() - below(600));
    plain.resize(static_cast<std::size_t>(log.last_frame()) + 1);
    ASSERT_EQ(part, expected);
    ASSERT_EQ(part.memory(), expected.memory());
    for (std::int64_t frame = first + 1; frame <= last; ++frame)
      ASSERT_EQ(part.input(frame), expected.input(frame));
  }
}

struct Eager : takt::Scene<Shared> {
  void enter() override { reach(saves(), {}); }
};

TEST(Checkpoint, MisuseNamesItsCure) {
  takt::Game without = game();
  without.resume = {};
  EXPECT_ERROR(Played{without}.tap(Action::confirm), "Game::resume");

  takt::Game endless = game();
  endless.resume = [](takt::Simulation& simulation, const auto&) {
    simulation.scenes<Shared>().push<Eager>();
  };
  EXPECT_ERROR(Played{endless}.tap(Action::confirm), "would never end");
}

TEST(Checkpoint, AResumeThatThrowsIsAFaultInPlayAndARefusalInLoading) {
  takt::Game broken = game();
  broken.resume = [](takt::Simulation&, const auto&) { throw takt::Error{"no such floor"}; };
  Played run{broken};
  EXPECT_THROW(run.tap(Action::confirm), takt::Fault);
  EXPECT_FALSE(run.simulation.finished());
  EXPECT_ERROR(Played(broken, run.save()), "no such floor");
}

TEST(Loading, GoesOnExactlyFromAnyFrame) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const std::vector<takt::Input> inputs = wandering(seed, 130);
    Played whole{game(), {.rewind = false}};
    auto relay = std::make_unique<Played>();
    for (const takt::Input& input : inputs) {
      whole.session.step(input);
      relay->session.step(input);
      relay = std::make_unique<Played>(game(), relay->save(), takt::SessionOptions{.rewind = false});
      ASSERT_EQ(relay->session.frame(), whole.session.frame());
      ASSERT_EQ(relay->simulation.checksum(), whole.simulation.checksum());
    }
  }
}

TEST(Loading, ACutsceneSavedInAnyOfItsFramesEndsOnce) {
  for (const Action start : {Action::confirm, talk}) {  // with a checkpoint, and with none
    Played run;
    run.tap(start);
    run.play(1, holding({talk}));
    ASSERT_TRUE(run.shared().locked);
    for (; run.shared().locked; run.play(1)) {
      Played loaded{game(), run.save()};
      loaded.play(20);
      EXPECT_EQ(loaded.shared().progress.keys, 1);
      EXPECT_EQ(loaded.shared().progress.coins, 20);
      EXPECT_FALSE(loaded.shared().locked);
    }
  }
}

TEST(Loading, RunsOnlyTheFramesSinceTheCheckpointAndShowsItsProgress) {
  Played run;
  run.tap(Action::confirm);
  run.play(500);
  run.tap(Action::up);
  run.play(9);
  takt::Simulation simulation{game(), {.seed = 7}};
  takt::SaveLoader loader{simulation, run.save()};
  std::vector<float> shown;
  while (!loader.advance([] { return false; })) shown.push_back(loader.progress());
  ASSERT_EQ(shown.size(), 10U);
  EXPECT_EQ(shown[4], 0.5F);
  EXPECT_EQ(loader.finish().report, takt::LoadReport{.game_version = 1});
  EXPECT_ERROR(static_cast<void>(loader.finish()), "finished or failed");
}

TEST(Loading, TheSessionRecordsFromTheSaveAndRewindsAsFarAsTheLoad) {
  for (const Action start : {Action::confirm, talk}) {
    Played run;
    run.tap(start);
    run.play(70, holding({Action::right}));
    const ScratchFile file;
    Played loaded{game(), run.save(), {.record = file.path}};
    loaded.tap(Action::up);
    EXPECT_ERROR(loaded.session.seek(71), "72");
    loaded.session.seek(72);
    loaded.play(70, holding({talk}));
    EXPECT_TRUE(loaded.shared().report);
    loaded.session.finish();

    const takt::Replay replay = takt::Replay::load(file.path);
    EXPECT_EQ(replay, loaded.session.recording());
    Played replayed{game(), takt::SessionOptions{.replay = replay}};
    while (replayed.session.replaying()) replayed.play(1);
    EXPECT_EQ(replayed.simulation.checksum(), loaded.simulation.checksum());
    Played reloaded;
    EXPECT_TRUE(reloaded.session.catch_up(replay).empty());
    EXPECT_EQ(reloaded.simulation.checksum(), loaded.simulation.checksum());
    EXPECT_EQ(reloaded.session.recording().header, replay.header);
    EXPECT_EQ(reloaded.session.recording().inputs, replay.inputs);
  }
}

TEST(Patch, ASaveThatStillFitsLoadsInFull) {
  Played run;
  run.tap(Action::confirm);
  run.play(100);
  takt::Game patched = game(2, 5);
  patched.prepare = [](takt::World& world) { world.watch("new", [] { return 1; }, takt::Watched::by_tools); };
  Played loaded{patched, run.save()};
  EXPECT_EQ(loaded.simulation.checksum(), run.simulation.checksum());
  EXPECT_EQ(loaded.save().replay.header.game_version, 2U);
  EXPECT_EQ(loaded.save().replay.header.start->game_version, 1U);
}

TEST(Patch, ASaveThatLeadsElsewhereFallsBackAndTheGameIsTold) {
  for (const int frames : {10, 200}) {  // found by the last checksum, and by one on the way
    Played run;
    run.tap(Action::confirm);
    run.play(frames, holding({Action::right}));
    Played loaded{game(2, 5), run.save()};
    EXPECT_EQ(loaded.session.frame(), 1);
    loaded.play(1);
    EXPECT_EQ(loaded.shared().report, (takt::LoadReport{1, frames + 1}));
    loaded.play(70, holding({Action::right}));
    EXPECT_FALSE(loaded.simulation.saves().loaded());
    EXPECT_EQ(Played(game(2, 5), loaded.save()).shared().x, 350);
  }
}

TEST(Patch, WithNoCheckpointItIsRefusedWithBothVersions) {
  Played run;
  run.tap(talk);
  run.play(5, holding({Action::right}));
  EXPECT_ERROR(Played(game(2, 5), run.save()),
               "no checkpoint to fall back to. It is of version 1 of the game, and this is version 2");
  EXPECT_ERROR(Played(game(0), run.save()), "newer version 1");
  takt::Game other = game();
  other.name = "other";
  EXPECT_ERROR(Played(other, run.save()), "of the game");
}

struct Blank : takt::Scene<> {};

TEST(Patch, AGameThatWatchesAndDrawsNothingLoadsUnproven) {
  takt::Game blank{.name = "blank"};
  blank.scenes.add<Blank>("blank");
  Played run{blank};
  run.play(3);
  const takt::Save save = run.save();
  EXPECT_EQ(Played(blank, save).session.frame(), 3);
  blank.version = 1;
  Played patched{blank, save};
  patched.play(1);
  EXPECT_EQ(patched.session.frame(), 4);
  EXPECT_TRUE(patched.simulation.saves().loaded()->unproven);
}

TEST(Patch, AnOlderReplayNamesTheVersionsAndPlaysOnRequest) {
  Played run;
  run.tap(talk);
  run.play(100, holding({Action::right}));
  std::stringstream file;
  run.session.recording().write(file);
  const takt::Replay replay = takt::Replay::read(file);
  EXPECT_ERROR(Played(game(2, 5), takt::SessionOptions{.replay = replay}).play(102),
               "version 1 of the game, and this is version 2");
  Played forced{game(2, 5), {.replay = replay, .ignore_checksums = true}};
  forced.play(102);
  EXPECT_EQ(forced.shared().x, 500);
}

}  // namespace checkpoint_test
