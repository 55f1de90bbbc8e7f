#include "host/probe.hpp"
#include "playback.hpp"
#include "replay/quirks.hpp"

namespace host_test {

TEST(OldReplayInTheHost, IsCheckedAndRecordedUnderItsOwnRules) {
  const ScratchFile copy;
  const Result result =
      run({"--headless", "--check", "--replay", quirks::replay_file, "--record", copy.path}, quirks::game());
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(takt::Replay::load(copy.path), takt::Replay::load(quirks::replay_file));
}

TEST(OldReplayInTheHost, KeepsItsRulesFromTheFirstSceneOnAndThroughAReload) {
  takt::Game game = quirks::game();
  int hits = 0;
  game.prepare = [&, off = takt::Rect{1, 1, 0, 0}](takt::World&) {
    hits += off.overlaps({0, 0, 2, 2}) ? 1 : 0;
  };
  takt::host::Flags flags;
  flags.replay = quirks::replay_file;
  takt::host::Playback playback{game, flags, {}};
  while (playback.frame() < quirks::frames / 2) playback.step({});
  playback.reload();
  while (!playback.over()) playback.step({});
  EXPECT_EQ(hits, 2);
  EXPECT_EQ(playback.simulation().world().checksum(),
            takt::Replay::load(flags.replay).checksums.at(quirks::frames));
}

}  // namespace host_test
