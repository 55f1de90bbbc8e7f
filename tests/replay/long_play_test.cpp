#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/scene.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace long_play_test {

takt::Input moving_sticks(std::mt19937& random) {
  takt::Input input;
  for (takt::SeatInput& seat : input.seats)
    for (std::int16_t& axis : seat.axes) axis = static_cast<std::int16_t>(random());
  return input;
}

TEST(PackedInput, AppendAndTruncateAgreeWithAPlainList) {
  std::mt19937 random{1};
  const auto below = [&](std::int64_t end) {
    return static_cast<std::int64_t>(random() % static_cast<unsigned>(end));
  };
  takt::InputLog<takt::Input> log;
  std::vector<takt::Input> plain(1);
  for (int round = 0; round < 20; ++round) {
    for (std::int64_t count = 1 + below(300); count > 0; --count) {
      takt::Input input = plain.back();
      if (below(3) > 0) reinterpret_cast<unsigned char*>(&input)[below(sizeof input)] ^= 0x81U;
      log.push(plain.emplace_back(input));
    }
    const std::int64_t first = below(log.last_frame());
    takt::InputLog<takt::Input> part{first};
    part.append(log, first + below(log.last_frame() - first));
    part.append(log, log.last_frame());
    part.truncate(part.last_frame() - below(40));
    for (std::int64_t frame = first + 1; frame <= part.last_frame(); ++frame)
      ASSERT_EQ(part.input(frame), plain[static_cast<std::size_t>(frame)]) << frame;
    log.truncate(log.last_frame() - below(200));
    plain.resize(static_cast<std::size_t>(log.last_frame()) + 1);
  }
}

TEST(PackedInput, TakesLessThanTwiceItsBytesOnDisk) {
  takt::Replay replay{{"stick"}};
  for (std::int16_t frame = 0; frame < 3600; ++frame) replay.inputs.push({{takt::SeatInput{.axes{frame}}}});
  std::ostringstream file;
  replay.write(file);
  EXPECT_LT(replay.inputs.memory(), 2 * file.str().size());
}

struct Sticks : takt::Scene<> {
  void enter() override { takt::watch("sum", sum); }
  void update() override {
    sum += input().axis(takt::Axis::left_x);
    if (takt::frame() % 500 == 0) saves().checkpoint({});
  }
  float sum = 0;
};

struct LongPlay : testing::Test {
  static takt::Simulation make() {
    takt::Game game{.name = "sticks", .resume = [](takt::Simulation&, const takt::Checkpoint&) {}};
    game.scenes.add<Sticks>("sticks");
    return takt::Simulation{game};
  }

  void play(takt::Session& session) {
    while (session.frame() < 6'100) {
      session.step(moving_sticks(random));
      most = std::max(most, session.memory());
    }
  }

  takt::Simulation simulation = make();
  std::mt19937 random{2};
  std::size_t most = 0;
};

TEST_F(LongPlay, WithCheckpointsAndNoRewindTakesBoundedMemoryAndStillRecordsAll) {
  const ScratchFile file;
  takt::Session session{simulation, {.rewind = false, .record = file.path}};
  play(session);
  session.finish();
  EXPECT_LT(most, 300'000);
  EXPECT_GT(file_size(file.path), 400'000);
  EXPECT_EQ(takt::ReplayHeader::load(file.path).start, std::nullopt);

  takt::Simulation again = make();
  takt::Session replayed{again, {.rewind = false, .replay = session.recording()}};
  EXPECT_GT(replayed.frame(), 0);
  while (replayed.replaying()) replayed.step();
  EXPECT_EQ(again.checksum(), simulation.checksum());
}

TEST_F(LongPlay, KeepsAllInputIfAsked) {
  takt::Session session{simulation, {.rewind = false, .keep_all_input = true}};
  play(session);
  EXPECT_EQ(session.recording().inputs.first_frame(), 0);
}

TEST_F(LongPlay, ARecordingThatBeginsLateHasTheEarlierFrames) {
  const ScratchFile file;
  takt::Session session{simulation};
  for (int frame = 1; frame <= 100; ++frame) {
    if (frame == 70) session.record(file.path);
    session.step(moving_sticks(random));
  }
  session.finish();
  EXPECT_EQ(takt::Replay::load(file.path), session.recording());
}

TEST(LargeReplay, HasAHeaderThatIsReadAloneAndALimit) {
  const takt::ReplayHeader header{.game = "other", .game_version = 4, .start = takt::Checkpoint{.frame = 9}};
  const ScratchFile file;
  takt::ReplayWriter{file.path, header}.add({});
  std::ofstream{file.path, std::ios::binary | std::ios::app} << "damage that only a reader of frames meets";
  EXPECT_EQ(takt::ReplayHeader::load(file.path), header);
  EXPECT_ERROR(header.check_fit({.name = "mine"}), "is of the game 'other'");
  EXPECT_ERROR(static_cast<void>(takt::Replay::load(file.path)), "corrupt");
#ifdef __linux__  // where such a file takes no room
  resize_file(file.path, takt::Replay::size_limit + 1);
  EXPECT_ERROR(static_cast<void>(takt::Replay::load(file.path)), "larger than the limit");
#endif
}

}  // namespace long_play_test
