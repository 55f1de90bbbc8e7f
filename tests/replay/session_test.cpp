#include "takt/session.hpp"

#include <gtest/gtest.h>

#include <random>
#include <stdexcept>

#ifdef __linux__
#include <sys/resource.h>

#include <csignal>
#endif

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/divergence.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"
#include "takt/takt.hpp"

namespace session_test {

using takt::Action;

// State outside the world, as a test's levers.
struct Outside {
  std::int64_t altered_from = 0;
  bool counts = false;
  int count = 0;
  std::vector<takt::Sender<int>> senders;
} outside;

struct Tally {
  std::uint64_t sum = 0;
  std::int64_t loaded_in = 0;
  Tally() { takt::watch("sum", sum); }
};

struct Cellar : takt::Scene<Tally> {
  takt::Task<> run() override {
    co_await takt::wait_frames(7);
    shared().sum += 1000;
  }
};

struct Hall : takt::Scene<Tally> {
  void enter() override { scope().spawn(&Hall::load_level, this); }

  takt::Task<> load_level() {
    auto request = inbox().request<int>([](const auto& sender) { outside.senders.push_back(sender); });
    const int result = co_await request;
    shared().sum += static_cast<std::uint64_t>(result);
    shared().loaded_in = takt::frame();
  }

  static takt::Task<> collapse() {
    co_await takt::wait_frames(0);
    throw std::runtime_error{"the hall collapses"};
  }

  takt::Task<> run() override {
    for (;;) {
      auto& sum = shared().sum;
      sum = (sum * 3) + takt::random(0U, 9U) + (input()[Action::up].held() ? 1 : 0);
      if (takt::frame() == outside.altered_from) ++sum;
      if (outside.counts) sum += static_cast<std::uint64_t>(++outside.count);
      if (input()[Action::down].pressed()) scenes().push<Cellar>();
      if (input()[Action::left].pressed()) scope().spawn(collapse);
      if (input()[Action::pause].pressed()) co_return;
      co_await takt::next_frame();
    }
  }
};

takt::Simulation hall(const char* name = "hall", std::uint64_t seed = 5) {
  takt::Game game{.name = name};
  game.scenes.add<Hall>("hall");
  return takt::Simulation{game, {.seed = seed}};
}

takt::Input holding(Action action) {
  takt::Input input;
  input.seats[0].hold(action);
  return input;
}

void run(takt::Session& session, int frames, const takt::Input& input = {}) {
  for (; frames > 0; --frames) session.step(input);
}

std::uint64_t play(const takt::Replay& replay) {
  auto simulation = hall();
  takt::Session session{simulation, {.rewind = false, .replay = replay}};
  while (session.replaying()) session.step(holding(Action::pause));
  return simulation.world().checksum();
}

struct Session : testing::Test {
  void TearDown() override { outside = {}; }

  ScratchFile file;
  takt::Simulation simulation = hall();
};

TEST_F(Session, ARecordingWithRewindsThroughScenesReplaysToTheTimelineThatWasKept) {
  takt::Session session{simulation, {.check = true, .record = file.path}};
  std::mt19937 random{11};
  for (int round = 0; round < 12; ++round) {
    for (int burst = 0; burst < 8; ++burst)
      run(session, 5, holding(random() % 3 ? Action::up : Action::down));
    for (const auto& sender : outside.senders) sender.send(round);
    for (auto back = 1 + (random() % 30); back > 0; --back) session.seek(session.frame() - 1);
  }
  session.finish();

  const auto replay = takt::Replay::load(file.path);
  EXPECT_EQ(replay, session.recording());
  EXPECT_EQ(replay.inputs.last_frame(), session.frame());
  EXPECT_EQ(play(replay), simulation.world().checksum());
}

TEST_F(Session, ALoadFromAnotherThreadArrivesInTheSameFrameOfTheReplay) {
  takt::Session session{simulation};
  run(session, 16);
  outside.senders.at(0).send(9);
  run(session, 5);

  auto again = hall();
  takt::Session replayed{again, {.replay = session.recording()}};
  run(replayed, 21);
  EXPECT_EQ(again.shared<Tally>().loaded_in, 17);
  EXPECT_EQ(outside.senders.size(), 1);
}

TEST_F(Session, AfterItsReplayItTakesLiveInputAndStartsOpenRequests) {
  takt::Session session{simulation};
  run(session, 3);
  auto again = hall();
  takt::Session replayed{again, {.replay = session.recording()}};
  run(replayed, 3, holding(Action::pause));
  EXPECT_FALSE(replayed.replaying());
  run(replayed, 1, holding(Action::pause));
  EXPECT_TRUE(again.finished());
  EXPECT_EQ(outside.senders.size(), 2);
}

TEST_F(Session, AReplayThatDivergesSaysInWhichFrames) {
  takt::Session session{simulation};
  run(session, 300);
  outside.altered_from = 200;
  EXPECT_ERROR(play(session.recording()), "diverges in frames 181 to 240");
  outside.altered_from = 0;

  auto ended = session.recording();
  ended.inputs.truncate(70);
  ended.inputs.push(holding(Action::pause));
  ended.inputs.repeat(100);
  EXPECT_ERROR(play(ended), "frames 61 to 71: the game has finished");
}

TEST_F(Session, AFaultLeavesAReplayThatLeadsToIt) {
  takt::Session session{simulation, {.rewind = false, .record = file.path}};
  run(session, 70);
  EXPECT_ERROR(session.step(holding(Action::left)), "in frame 71: the hall collapses");
  EXPECT_ERROR(play(session.recording()), "in frame 71: the hall collapses");
  EXPECT_ERROR(play(takt::Replay::load(file.path)), "in frame 71: the hall collapses");
}

TEST_F(Session, AChangedGameCatchesUpOnTheOldInputAndCanRewindThroughIt) {
  takt::Session session{simulation};
  run(session, 10, holding(Action::up));
  EXPECT_THROW(session.step(holding(Action::left)), takt::Fault);
  outside.senders.at(0).send(9);
  run(session, 100);

  outside.altered_from = 50;
  auto changed = hall();
  takt::Session fresh{changed};
  EXPECT_EQ(fresh.catch_up(session.recording()).size(), 1);
  EXPECT_EQ(fresh.frame(), 111);
  EXPECT_NE(changed.world().checksum(), simulation.world().checksum());
  session.seek(49);
  fresh.seek(49);
  EXPECT_EQ(changed.world().checksum(), simulation.world().checksum());
}

TEST_F(Session, TheCheckCatchesAStaticCounter) {
  takt::Session session{simulation, {.check = true}};
  run(session, 9);
  outside.counts = true;
  EXPECT_ERROR(session.step(), "Frame 10 differs when run again: sum is");
}

TEST_F(Session, AReplayOfAnotherGameOrSeedIsRefused) {
  const auto replay = takt::Session{simulation}.recording();
  auto other = hall("tower");
  EXPECT_ERROR(takt::Session(other, {.replay = replay}), "is of the game 'hall'");
  auto reseeded = hall("hall", 6);
  EXPECT_ERROR(takt::Session(reseeded, {.replay = replay}), "the replay's seed");
}

#ifdef __linux__
// A limit on the size of files fails a write halfway, as a full disk does.
TEST_F(Session, ADiskThatFillsIsReportedOnceAndTheGameAndTheFileStayUsable) {
  takt::Session session{simulation, {.record = file.path}};
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  std::vector<std::string> errors;
  while (session.frame() < 300) {
    try {
      session.step();
    } catch (const takt::Error& error) {
      errors.emplace_back(error.what());
    }
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(errors, testing::ElementsAre(testing::HasSubstr("cannot write the replay: File too large")));
  const auto replay = takt::Replay::load(file.path);
  EXPECT_TRUE(replay.cut_off);
  session.seek(replay.inputs.last_frame());
  EXPECT_GE(session.frame(), 60);
  EXPECT_EQ(play(replay), simulation.world().checksum());
}
#endif

}  // namespace session_test
