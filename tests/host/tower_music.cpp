#include <gtest/gtest.h>

#include "audio/mixer.hpp"
#include "host/listening.hpp"
#include "tower/game.hpp"
#include "tower/shared.hpp"

namespace tower_music {

using sound_test::Levels;
using sound_test::peak;

// A tenth of a second of the mixer's output, with `moment` of the track in its middle.
Levels heard_around(const takt::Game& game, takt::TrackId track, takt::Seconds moment) {
  takt::World world;
  auto& audio = world.make<takt::Audio>();
  takt::host::Mixer mixer{game, int{sound_test::sample_rate}};
  audio.music().play(track);
  const auto middle = std::llround(moment.count() * 60);
  while (world.frame() < middle - 15) world.step();

  Levels heard;
  while (world.frame() < middle + 3) {
    std::vector<std::int16_t> both(2 * sound_test::sample_rate / 60);
    world.step();
    mixer.play(audio);
    mixer.mix(both);
    if (world.frame() <= middle - 3) continue;
    for (std::size_t at = 0; at < both.size(); at += 2) heard.push_back(both[at] / 32768.0);
  }
  return heard;
}

// The bar before a track's end is the one before its loop's start, so the seam must sound as that place does.
TEST(TowerMusic, EachLoopPointSoundsAsIfThereWereNone) {
  const takt::Game whole = tower::game(TAKT_SOURCE_DIR "/games/tower");
  for (const auto& [id, track] : whole.tracks) {
    const takt::Game game{.tracks = {{id, track}}};
    const Levels plain = heard_around(game, id, track.loop_start);
    const Levels seam = heard_around(game, id, track.loop_end.value());
    Levels difference;
    for (std::size_t at = 0; at < plain.size(); ++at) difference.push_back(seam[at] - plain[at]);
    EXPECT_GT(peak(plain), 0.2) << track.file;
    EXPECT_LT(peak(difference), 0.002) << track.file;
  }
}

}  // namespace tower_music
