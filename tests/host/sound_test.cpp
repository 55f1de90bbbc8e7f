#include <complex>
#include <cstring>
#include <numbers>
#include <thread>

#include "host/probe.hpp"
#include "speaker.hpp"

namespace host_test {

constexpr std::size_t sample_rate = takt::host::Voice::sample_rate;

// The amplitude at one pitch.
double strength(std::span<const double> samples, double hertz) {
  std::complex<double> sum;
  for (double time = 0; const double sample : samples)
    sum += sample * std::polar(1.0, 2 * std::numbers::pi * hertz * time++ / sample_rate);
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

takt::Task<> hold(takt::Audio& audio, float hertz) {
  const takt::Note note{audio, takt::Tone{.hertz = hertz, .wave = takt::Wave::sine}};
  co_await takt::forever();
}

// SDL's disk driver writes what the mixer would have played. Gives the left side, without the silence around
// it.
std::vector<double> render_chord() {
  const ScratchFile file;
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", file.path.c_str(), 1);
  {
    takt::host::Speaker speaker{{}, takt::host::Speaker::Output::device};
    takt::World world;
    auto& audio = world.make<takt::Audio>();
    const auto play_for = [&](std::size_t samples) {
      world.step();
      speaker.play(audio);
      for (const auto end = file_size(file.path) + (4 * samples); file_size(file.path) < end;) {
        world.step();
        speaker.play(audio);
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
      }
    };
    world.spawn(hold, audio, 300.0F);
    world.spawn(hold, audio, 440.0F);
    play_for(sample_rate);
    world.scope().cancel();
    play_for(sample_rate / 4);
  }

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

}  // namespace host_test
