#include "audio/mixer.hpp"

#include <chrono>
#include <list>

#include "audio/speaker.hpp"
#include "host/listening.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/takt.hpp"

namespace sound_test {

using namespace std::chrono_literals;

constexpr takt::TrackId cave{0};
constexpr takt::TrackId boss{1};
constexpr takt::TrackId ending{2};
constexpr takt::ClipId engine{0};
constexpr double inaudible = 0.0003;  // one lost sample of these sines misses by about 0.03
const std::filesystem::path ogg_sine = TAKT_SOURCE_DIR "/tests/host/sine_441.ogg";  // 44.1 kHz, 220 waves

int run_tool(const std::string& encoder, const std::filesystem::path& from, const ScratchFile& to) {
  // NOLINTNEXTLINE(cert-env33-c, concurrency-mt-unsafe): the test's own files
  return std::system((encoder + " -o '" + to.path.string() + "' - <'" + from.string() + "'").c_str());
}

// The test is the device: each frame takes a frame's worth of samples.
struct Mixing : testing::Test {
  std::filesystem::path wav(int rate, int length, auto level_at, int channels = 1, int width = 2) {
    std::string bytes;
    const auto put = [&](std::int64_t value, int size) {
      for (int at = 0; at < size; ++at) bytes += static_cast<char>(value >> (8 * at));
    };
    const int stride = channels * width;
    bytes += "RIFF";
    put(36 + (length * stride), 4);
    bytes += "WAVEfmt ";
    for (const auto& [value, size] : {std::pair{16, 4},
                                      {1, 2},
                                      {channels, 2},
                                      {rate, 4},
                                      {rate * stride, 4},
                                      {stride, 2},
                                      {8 * width, 2}})
      put(value, size);
    bytes += "data";
    put(length * stride, 4);
    for (int at = 0; at < length * channels; ++at) {
      const int sample = at / channels;
      put(std::llround(std::ldexp(level_at(1.0 * sample / rate), (8 * width) - 1)), width);
    }
    return files.emplace_back(bytes).path;
  }
  std::filesystem::path sine(double hertz, int rate = 48000, int channels = 1, int width = 2) {
    return wav(
        rate, rate / 5, [=](double time) { return 0.5 * std::sin(turn * hertz * time); }, channels, width);
  }
  // Its level tells the position: a tenth for each second.
  std::filesystem::path ramp() {
    return wav(8000, 4 * 8000, [](double time) { return time / 10; });
  }
  [[nodiscard]] double position_heard() const { return left.back() * 10; }

  takt::host::Mixer& mixer() { return made ? *made : made.emplace(game, int{sample_rate}); }

  void stall(int frames) {
    std::vector<std::int16_t> levels(2 * static_cast<std::size_t>(frames) * sample_rate / 60);
    mixer().mix(levels);
    for (std::size_t at = 0; at < levels.size(); ++at)
      (at % 2 == 0 ? left : right).push_back(levels[at] / 32768.0);
  }
  void run(int frames) {
    for (; frames > 0; --frames) {
      world.step();
      mixer().play(audio);
      stall(1);
    }
  }
  [[nodiscard]] std::span<const double> last(std::size_t frames) const {
    return std::span{left}.last(frames * sample_rate / 60);
  }

  std::list<ScratchFile> files;
  takt::Game game;
  takt::World world;
  takt::Audio& audio = world.make<takt::Audio>();
  takt::Music& music = audio.music();
  std::optional<takt::host::Mixer> made;
  Levels left;
  Levels right;
};

TEST_F(Mixing, ALoopStaysPureAcrossTenSeamsAndAStallAtAnyRate) {
  for (const int rate : {22050, 44100, 48000, 96000}) {
    made.reset();
    game.tracks[cave] = {.file = sine(450, rate), .loop_start = 40ms, .loop_end = 140ms};
    music.play(cave);
    run(30);
    stall(12);
    run(30);
    EXPECT_LT(worst_click(last(70), 450), inaudible) << rate;
    EXPECT_NEAR(strength(last(60), 450), 0.5, 0.005) << rate;
    music.stop();
  }
}

TEST_F(Mixing, AnOggIsCleanAsMusicAndAsAClip) {
  game.tracks[cave] = {.file = ogg_sine, .loop_start = 1s / 4.41, .loop_end = 1.5s / 4.41};
  game.clips[engine] = ogg_sine;
  audio.play(takt::Clip{engine});
  run(24);
  EXPECT_LT(worst_click(last(20), 441), inaudible);
  EXPECT_NEAR(strength(last(20), 441), 0.5, 0.02);
  run(10);
  music.play(cave);
  run(94);
  EXPECT_LT(worst_click(last(90), 441), inaudible);
  EXPECT_NEAR(strength(last(60), 441), 0.5, 0.02);
}

TEST_F(Mixing, ALoopThatIsTheWholeOfAnOggHasNoClick) {
  game.tracks[cave] = {ogg_sine};
  music.play(cave);
  run(94);
  EXPECT_LT(worst_click(last(90), 441), 0.001);  // the file's own ends are 0.009 apart
}

TEST_F(Mixing, TheIntroPlaysOnceAndAJingleEnds) {
  game.tracks[cave] = {.file = ramp(), .loop_start = 0.5s, .loop_end = 0.75s};
  game.tracks[ending] = {.file = sine(450), .loops = false};
  music.play(cave);
  run(15);
  EXPECT_NEAR(position_heard(), 0.25, 0.01);
  run(51);
  EXPECT_NEAR(position_heard(), 0.6, 0.01);
  music.play(ending);
  run(30);
  EXPECT_NEAR(strength(last(26).first(4800), 450), 0.5, 0.01);
  EXPECT_EQ(peak(last(16)), 0);
}

TEST_F(Mixing, ChangesInMidFadeAreSmoothAndOnlyTheLastTrackRemains) {
  game.tracks = {{cave, {sine(440)}}, {boss, {sine(450)}}, {ending, {sine(460)}}};
  music.play(cave);
  run(5);
  music.play(boss, 0.5s);
  run(15);
  music.play(cave, 0.5s);
  run(1);
  music.play(ending, 0.5s);
  run(10);
  stall(12);
  run(55);
  EXPECT_LT(worst_click(last(95), 450), inaudible);
  EXPECT_NEAR(strength(last(30), 460), 0.5, 0.005);
  EXPECT_LT(strength(last(30), 440) + strength(last(30), 450), 0.001);
}

TEST_F(Mixing, ThePlayersVolumesAreSeparateHoldFromTheFirstSampleAndDoNotRewind) {
  game.tracks[cave] = {sine(450)};
  mixer().set_volumes(0, 1);
  music.play(cave, 0.1s);
  run(12);
  EXPECT_EQ(peak(left), 0);
  const takt::Snapshot muted = world.snapshot();
  mixer().set_volumes(0.5F, 0);
  audio.play(takt::Tone{.hertz = 1000, .seconds = 1});
  run(12);
  world.restore(muted);
  run(12);
  EXPECT_NEAR(strength(last(6), 450), 0.25, 0.005);
  EXPECT_LT(worst_click(left, 450), inaudible);
}

TEST_F(Mixing, MusicFollowsARewindAndIgnoresASmallRollback) {
  game.tracks = {{cave, {ramp()}}, {boss, {sine(450)}}};
  music.play(cave);
  run(30);
  const takt::Snapshot early = world.snapshot();
  run(6);
  world.restore(early);
  for (int frame = 0; frame < 5; ++frame) world.step();
  run(6);
  EXPECT_NEAR(position_heard(), 0.7, 0.01);
  EXPECT_LT(worst_click(last(10), 0), inaudible);

  run(30);
  world.restore(early);
  run(6);
  EXPECT_NEAR(position_heard(), 0.6, 0.02);
  music.play(boss);
  run(30);
  world.restore(early);
  run(12);
  EXPECT_NEAR(position_heard(), 0.7, 0.02);
}

TEST_F(Mixing, AfterAPauseMusicGoesOnFromWhatWasLastHeard) {
  game.tracks[cave] = {ramp()};
  music.play(cave);
  run(30);
  stall(30);
  music.pause();
  run(30);
  EXPECT_EQ(left.back(), 0);
  music.resume();
  run(6);
  EXPECT_NEAR(position_heard(), 1.1, 0.05);
  EXPECT_LT(worst_click(left, 0), inaudible);
}

TEST_F(Mixing, MusicPlaysOnThroughASkip) {
  game.tracks[cave] = {ramp()};
  music.play(cave);
  run(30);
  for (int frame = 0; frame < 100; ++frame) {
    world.step();
    mixer().skip(audio);
  }
  run(30);
  EXPECT_NEAR(position_heard(), 1, 0.01);
}

takt::Task<> drive(takt::Audio& audio) {
  const takt::Note note{audio, takt::Clip{.id = engine, .pitch = 2}};
  co_await takt::forever();
}

TEST_F(Mixing, AHeldClipGoesOnFromWhereTheFrameHadIt) {
  game.clips[engine] = ramp();
  auto& scope = world.make<takt::Scope>(world);
  scope.spawn(drive, audio);
  run(30);
  const takt::Snapshot early = world.snapshot();
  {
    const takt::PauseToken pause = scope.pause();
    run(20);
    EXPECT_EQ(left.back(), 0);
  }
  run(30);
  EXPECT_NEAR(position_heard(), 2, 0.02);
  mixer().release_held();
  stall(5);
  world.restore(early);
  run(6);
  EXPECT_NEAR(position_heard(), 1.2, 0.02);
}

TEST_F(Mixing, TwentyEqualTonesAreTurnedDownAndKeepTheirShape) {
  for (int tone = 0; tone < 20; ++tone)
    audio.play(takt::Tone{.hertz = 450, .seconds = 0.5F, .wave = takt::Wave::sine});
  run(30);
  EXPECT_NEAR(peak(left), 0.98, 0.005);
  EXPECT_LT(worst_click(last(29), 450), 2 * inaudible);
  EXPECT_LT(strength(last(24), 3 * 450), 0.001);
}

TEST_F(Mixing, AClipHasPanAndPitch) {
  game.clips[engine] = sine(400);
  audio.play(takt::Clip{.id = engine, .pan = -0.5F, .pitch = 1.5F});
  run(7);
  EXPECT_NEAR(strength(last(6), 600), 0.5, 0.005);
  EXPECT_NEAR(peak(right), 0.25, 0.005);
  run(3);
  audio.play(takt::Clip{.id = engine, .pan = 3});
  run(7);
  EXPECT_EQ(peak(last(7)), 0);
  EXPECT_NEAR(peak(right), 0.5, 0.005);
}

TEST_F(Mixing, AWavMayHaveAnyCommonLayoutOrNoSamples) {
  for (const auto& [rate, channels, width] : {std::array{8000, 1, 2}, {44100, 2, 3}, {192000, 2, 4}}) {
    made.reset();
    game.clips[engine] = sine(450, rate, channels, width);
    audio.play(takt::Clip{engine});
    run(8);
    EXPECT_NEAR(strength(last(6), 450), 0.5, 0.005) << rate;
    EXPECT_LT(worst_click(last(6), 450), inaudible) << rate;
  }
  made.reset();
  game.tracks[cave] = {game.clips[engine] = wav(44100, 0, [](double time) { return time; })};
  music.play(cave);
  world.spawn(drive, audio);
  run(3);
  EXPECT_EQ(peak(last(3)), 0);
}

TEST_F(Mixing, ALoopOutsideItsFileIsRefused) {
  game.tracks[cave] = {.file = sine(450), .loop_start = 1s};
  EXPECT_ERROR(mixer(), "within its 0.2");
  game.tracks[cave] = {.file = sine(450), .loop_end = 1s};
  EXPECT_ERROR(mixer(), "within its 0.2");
}

TEST_F(Mixing, ATrackThatHasEndedPlaysAgainUnlessItIsAskedForInEveryFrame) {
  game.tracks[ending] = {.file = sine(450), .loops = false};
  for (int frame = 0; frame < 30; ++frame) {
    music.play(ending);
    run(1);
  }
  run(5);
  EXPECT_EQ(peak(last(15)), 0);
  music.play(ending);
  run(8);
  EXPECT_NEAR(strength(last(4), 450), 0.5, 0.01);
}

TEST_F(Mixing, AnOggsOwnLoopCountsUnlessTheGameNamesOne) {
  const ScratchFile& tagged = files.emplace_back();
  const std::filesystem::path steps =
      wav(48000, 48000, [](double time) { return 0.5 * std::sin(turn * (time < 0.5 ? 300 : 600) * time); });
  ASSERT_EQ(run_tool("oggenc -Q -c LoopStart=28800 -c LOOPLENGTH=9600", steps, tagged), 0);
  game.tracks = {{cave, {tagged.path}}, {boss, {.file = tagged.path, .loop_end = 400ms}}};
  for (const auto& [track, hertz] : {std::pair{cave, 600}, {boss, 300}}) {
    music.play(track);
    run(120);
    EXPECT_NEAR(strength(last(60), hertz), 0.5, 0.03);
  }
}

TEST_F(Mixing, AFlacOfAnotherRateIsClean) {
  const ScratchFile& flac = files.emplace_back();
  const std::filesystem::path plain =
      wav(44100, 44100, [](double time) { return 0.5 * std::sin(turn * 441 * time); });
  ASSERT_EQ(run_tool("flac --silent --force", plain, flac), 0);
  const takt::host::Speaker decoder{{}, takt::host::Speaker::Output::none};
  game.tracks[cave] = {flac.path};
  music.play(cave);
  run(55);
  EXPECT_LT(worst_click(last(50), 441), inaudible);
}

TEST_F(Mixing, AHeldNoteGoesOnWhenARollbackPutsAnotherBeforeIt) {
  const takt::Snapshot before = world.snapshot();
  const auto hold = [&](float hertz, int frames) {
    world.spawn([this, hertz, frames]() -> takt::Task<> {
      const takt::Note note{audio, takt::Tone{.hertz = hertz, .wave = takt::Wave::sine}};
      co_await takt::wait_frames(frames);
    });
  };
  hold(443, 100);
  run(20);
  world.restore(before);
  hold(900, 1);
  hold(443, 100);
  for (int frame = 0; frame < 20; ++frame) world.step();
  run(10);
  EXPECT_LT(worst_click(last(20), 443), inaudible);
}

}  // namespace sound_test
