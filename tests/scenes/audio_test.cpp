#include "takt/audio.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/errors.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"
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
  EXPECT_ERROR(audio.play(takt::Clip{.pitch = 0}), "from 1/16 to 16");
  EXPECT_ERROR(audio.play(takt::Clip{.pitch = 440}), "from 1/16 to 16");
  EXPECT_ERROR(audio.play(takt::Clip{.pan = NAN}), "must be a number");
}

TEST_F(Audio, ANotesPositionStandsInAPauseAndRewinds) {
  const auto frames_held = [&] { return audio.held().at(0).position.count() * 60; };
  takt::Scope& scope = world.make<takt::Scope>(world);
  world.step();
  scope.spawn(hum, audio, 220.0F);
  for (int frame = 0; frame < 4; ++frame) world.step();
  EXPECT_DOUBLE_EQ(frames_held(), 3);
  const takt::Snapshot early = world.snapshot();
  {
    const takt::PauseToken pause = scope.pause();
    for (int frame = 0; frame < 9; ++frame) world.step();
  }
  world.step();
  EXPECT_DOUBLE_EQ(frames_held(), 4);
  world.restore(early);
  EXPECT_DOUBLE_EQ(frames_held(), 3);
}

using namespace std::chrono_literals;
using Tracks = std::vector<takt::HeldTrack>;

constexpr takt::TrackId cave{0};
constexpr takt::TrackId boss{1};
constexpr takt::TrackId ending{2};

struct Music : Audio {
  void run(int frames) {
    for (; frames > 0; --frames) world.step();
  }

  takt::Music& music = audio.music();
};

takt::Task<> boss_fight(takt::Audio& audio, const takt::Pulse& beaten) {
  audio.music().play(boss, 2s);  // a crossfade from whatever plays
  co_await beaten;
  audio.music().stop(500ms);
}

TEST_F(Music, ACrossfadeKeepsItsPowerAndAStopFadesOut) {
  auto& beaten = world.make<takt::Pulse>();
  music.play(cave);
  world.spawn(boss_fight, audio, beaten);
  for (int frame = 0; frame < 120; ++frame) {
    run(1);
    const Tracks both = music.held();
    ASSERT_EQ(both.size(), 2U);
    EXPECT_NEAR(std::hypot(both[0].volume, both[1].volume), 1, 0.001);
  }
  run(1);
  EXPECT_EQ(music.held(), (Tracks{{boss, 2s, 1}}));
  beaten.emit();
  run(30);
  EXPECT_EQ(music.track(), std::nullopt);
  EXPECT_LT(music.held().at(0).volume, 0.1);
  run(1);
  EXPECT_EQ(music.held(), Tracks{});
}

TEST_F(Music, AskingInEveryFrameRestartsNeitherTheTrackNorItsFade) {
  for (int frame = 0; frame < 60; ++frame, run(1)) music.play(cave, 1s, 0.5F);
  EXPECT_EQ(music.held(), (Tracks{{cave, 1s, 0.5F}}));
  for (int frame = 0; frame < 60; ++frame, run(1)) music.stop(1s);
  EXPECT_EQ(music.held(), Tracks{});
}

TEST_F(Music, ChangesInMidFadeMoveNoVolumeAndLeaveTheLastTrack) {
  music.play(cave);
  music.play(boss, 1s);
  run(30);
  Tracks before = music.held();
  before.at(0).asked_at = 500ms;
  music.play(cave, 1s);
  EXPECT_EQ(music.held(), before);
  run(1);
  Tracks later = music.held();
  music.play(ending, 1s);
  later.push_back({ending, 0s, 0});
  EXPECT_EQ(music.held(), later);
  run(60);
  EXPECT_EQ(music.held(), (Tracks{{ending, 1s, 1}}));
}

TEST_F(Music, AStopWithNoFadeCutsAFadeShortAndLetsATrackStartAgain) {
  music.play(cave);
  music.stop(9s);
  run(30);
  music.stop();
  music.play(cave);
  EXPECT_EQ(music.held(), (Tracks{{cave, 0s, 1}}));
}

TEST_F(Music, ARewindBringsTheOldTrackBack) {
  music.play(cave);
  run(30);
  const takt::Snapshot before = world.snapshot();
  music.play(boss);
  run(30);
  world.restore(before);
  EXPECT_EQ(music.track(), cave);
  EXPECT_EQ(music.held(), (Tracks{{cave, 0.5s, 1}}));
}

TEST_F(Music, APauseHoldsPositionsAndFadesAndAnotherTrackEndsIt) {
  music.play(cave, 1s);
  run(30);
  const Tracks before = music.held();
  music.pause();
  run(100);
  music.pause();
  EXPECT_EQ(music.held(), Tracks{});
  music.resume();
  EXPECT_EQ(music.held(), before);
  music.pause();
  music.play(boss, 1s);
  EXPECT_EQ(music.held(), (Tracks{{boss, 0s, 0}}));
}

TEST_F(Music, AMenuCanPauseTheMusicOfAGamesTracks) {
  struct Menu final : takt::Scene<> {
    void enter() override { audio().music().pause(); }
    void leave() override { audio().music().resume(); }
    void update() override { finish(); }
  };
  struct Level final : takt::Scene<> {
    void enter() override { audio().music().play(cave); }
    void update() override {
      if (takt::frame() == 30) scenes().push<Menu>();
    }
  };
  takt::Game game{.scenes = takt::SceneList{}.add<Level>("level")};
  game.tracks[cave] = {"cave.ogg"};
  game.tracks[boss] = {.file = "boss.ogg", .loop_start = 4.8s};  // the first 4.8 s are an intro
  game.tracks[ending] = {.file = "fanfare.ogg", .loops = false};
  takt::Simulation simulation{game};
  for (int frame = 0; frame < 61; ++frame) simulation.step();
  EXPECT_EQ(simulation.audio().music().held(), (Tracks{{cave, 1s, 1}}));
}

TEST_F(Music, AnImpossibleFadeOrVolumeIsAnError) {
  EXPECT_ERROR(music.play(cave, -1s), "not negative");
  EXPECT_ERROR(music.play(cave, 1s, NAN), "finite");
  EXPECT_EQ(music.track(), std::nullopt);
}

}  // namespace audio_test
