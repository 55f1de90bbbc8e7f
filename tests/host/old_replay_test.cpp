#include "host/probe.hpp"
#include "play/solo_play.hpp"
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
  takt::host::Machine machine{game, flags, {}};
  takt::host::SoloPlay solo{machine};
  while (solo.session().frame() < quirks::frames / 2) solo.step({});
  solo.loader.reload();
  while (!solo.over()) solo.step({});
  EXPECT_EQ(hits, 2);
  EXPECT_EQ(solo.loader.simulation().world().checksum(),
            takt::Replay::load(flags.replay).checksums.at(quirks::frames));
}

}  // namespace host_test
