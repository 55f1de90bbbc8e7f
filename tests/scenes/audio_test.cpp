#include "takt/audio.hpp"

#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "takt/takt.hpp"

namespace audio_test {

struct Audio : testing::Test {
  takt::World world;
  takt::Audio& audio = world.make<takt::Audio>();
};

takt::Task<> hum(takt::Audio& audio, float hertz) {
  const takt::Note note{audio, takt::Tone{.hertz = hertz}};
  audio.play(takt::Clip{});
  co_await takt::forever();
}

TEST_F(Audio, ASoundIsInTheOutboxForOneFrame) {
  world.spawn(hum, audio, 220.0F);
  world.step();
  EXPECT_EQ(audio.started().size(), 1U);
  world.step();
  EXPECT_TRUE(audio.started().empty());
}

TEST_F(Audio, NotesStayTheSameForAsLongAsTheirOwnersLive) {
  const takt::TaskHandle low = world.spawn(hum, audio, 220.0F);
  world.spawn(hum, audio, 330.0F);
  world.step();
  const auto chord = audio.held();
  ASSERT_EQ(chord.size(), 2U);
  const takt::Snapshot both = world.snapshot();

  low.cancel();
  ASSERT_EQ(audio.held().size(), 1U);
  EXPECT_EQ(std::get<takt::Tone>(audio.held()[0].sound).hertz, 330);
  world.restore(both);
  world.step();
  EXPECT_EQ(audio.held(), chord);
}

TEST_F(Audio, APausedScopesNoteIsSilent) {
  takt::Scope scope{world};
  scope.spawn(hum, audio, 220.0F);
  world.step();
  takt::PauseToken pause = scope.pause();
  world.step();
  EXPECT_TRUE(audio.held().empty());
  pause.release();
  world.step();
  EXPECT_EQ(audio.held().size(), 1U);
}

TEST_F(Audio, AnImpossibleSoundIsAnError) {
  EXPECT_ERROR(audio.play(takt::Tone{.hertz = 100, .slide = -200}), "not negative");
  EXPECT_ERROR(audio.play(takt::Clip{.volume = -1}), "not negative");
}

}  // namespace audio_test
