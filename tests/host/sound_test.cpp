#include <cstring>
#include <numbers>
#include <thread>

#include "audio/speaker.hpp"
#include "host/listening.hpp"
#include "host/probe.hpp"

namespace sound_test {

takt::Task<> hold(takt::Audio& audio, float hertz) {
  const takt::Note note{audio, takt::Tone{.hertz = hertz, .wave = takt::Wave::sine}};
  co_await takt::forever();
}

// SDL's disk driver writes what a device would have played.
void record_to(const ScratchFile& file) {
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", file.path.c_str(), 1);
}

// The left side, without the silence around it.
Levels recorded_in(const ScratchFile& file) {
  const std::string bytes = bytes_of_file(file.path);
  std::vector<double> samples;
  for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
    std::int16_t sample = 0;
    std::memcpy(&sample, &bytes[at], sizeof sample);
    if (sample != 0 || !samples.empty()) samples.push_back(sample / 32768.0);
  }
  while (!samples.empty() && samples.back() == 0) samples.pop_back();
  return samples;
}

Levels render_chord() {
  const ScratchFile file;
  record_to(file);
  {
    takt::host::Speaker speaker{{}, takt::host::Speaker::Output::device};
    takt::World world;
    auto& audio = world.make<takt::Audio>();
    const auto play_for = [&](std::size_t samples) {
      world.step();
      speaker.mixer()->play(audio);
      for (const auto end = file_size(file.path) + (4 * samples); file_size(file.path) < end;) {
        world.step();
        speaker.mixer()->play(audio);
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
      }
    };
    world.spawn(hold, audio, 300.0F);
    world.spawn(hold, audio, 440.0F);
    play_for(sample_rate);
    world.scope().cancel();
    play_for(sample_rate / 4);
  }
  return recorded_in(file);
}

TEST(Sound, AChordHasBothPitchesUnbrokenAndNoClickAtItsEnds) {
  const std::vector<double> samples = render_chord();
  ASSERT_GT(samples.size(), sample_rate * 8 / 10);

  const std::size_t window = sample_rate / 20;
  const double level = strength(std::span{samples}.subspan(window, window), 300);
  EXPECT_GT(level, 0.05);
  for (std::size_t at = window; at + (2 * window) < samples.size(); at += window / 2) {
    const auto part = std::span{samples}.subspan(at, window);
    EXPECT_NEAR(strength(part, 300), level, level / 20) << at;
    EXPECT_NEAR(strength(part, 440), level, level / 20) << at;
    EXPECT_LT(strength(part, 360), level / 20) << at;
  }

  const double steepest = level * 2 * std::numbers::pi * (300 + 440) / sample_rate;
  double before = 0;
  for (const double sample : samples)
    ASSERT_LT(std::abs(sample - std::exchange(before, sample)), 1.1 * steepest);
  EXPECT_LT(std::abs(samples.back()), 0.002);
}

TEST(Sound, TheSoundsOfTheQuittingFrameAndOfLeavingAreHeardInFull) {
  struct Goodbye final : takt::Scene<> {
    void update() override {
      audio().play(takt::Tone{.hertz = 400, .seconds = 0.3F, .wave = takt::Wave::sine});
      finish();
    }
    void leave() override {
      audio().play(takt::Tone{.hertz = 700, .seconds = 0.3F, .wave = takt::Wave::sine});
    }
  };
  const ScratchFile file;
  record_to(file);
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  ASSERT_EQ(host_test::run({}, {.size{96, 54}, .scenes = takt::SceneList{}.add<Goodbye>("bye")}, {}).status,
            0);
  const Levels heard = recorded_in(file);
  ASSERT_GT(heard.size(), sample_rate * 29 / 100);
  const double whole = 0.35 * 0.5 * (0.3 * sample_rate / 2) / static_cast<double>(heard.size());
  EXPECT_NEAR(strength(heard, 400), whole, whole / 10);
  EXPECT_NEAR(strength(heard, 700), whole, whole / 10);
}

TEST(Sound, AnUnknownTrackAndAMissingFileAreNoticedHeadless) {
  struct Tune final : takt::Scene<> {
    void enter() override { audio().music().play(takt::TrackId{7}); }
  };
  takt::Game game{.scenes = takt::SceneList{}.add<Tune>("tune")};
  EXPECT_THAT(host_test::run({"--headless", "--frames", "1"}, game),
              host_test::IsRefusedWith("no track 7. Add it to Game::tracks"));
  game.tracks[takt::TrackId{7}] = {"none-such.ogg"};
  EXPECT_THAT(host_test::run({"--headless", "--frames", "1"}, game),
              host_test::IsRefusedWith("none-such.ogg: cannot be read"));
}

TEST(Sound, MovesToTheDefaultDeviceWhenItsOwnIsUnplugged) {
  const ScratchFile headphones;
  const ScratchFile speakers;
  record_to(headphones);
  {
    takt::host::Speaker speaker{{}, takt::host::Speaker::Output::device};
    const auto tell = [&](Uint32 type) { speaker.handle(SDL_Event{.type = type}); };
    SDL_setenv("SDL_DISKAUDIOFILE", "/no/such/device", 1);
    tell(SDL_AUDIODEVICEREMOVED);
    EXPECT_EQ(speaker.mixer(), nullptr);
    record_to(speakers);
    tell(SDL_AUDIODEVICEADDED);
    ASSERT_NE(speaker.mixer(), nullptr);
    speaker.mixer()->play(takt::Tone{});
    while (!speaker.mixer()->silent()) SDL_Delay(5);
  }
  EXPECT_GT(peak(recorded_in(speakers)), 0.1);
}

}  // namespace sound_test
