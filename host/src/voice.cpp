#include "voice.hpp"

#include <algorithm>
#include <cmath>

#include "takt/math.hpp"

namespace takt::host {
namespace {

constexpr double tick = 1.0 / Voice::sample_rate;
constexpr double fade_in_seconds = 0.004;
constexpr double fade_out_seconds = 0.04;
constexpr double tone_level = 0.35 * 32767;  // leaves room for a chord

}  // namespace

Voice::Voice(const Sound& sound, bool held)
    : volume_(std::visit([](const auto& each) { return std::min(each.volume, 1.0F); }, sound)), held_(held) {
  if (const auto* tone = std::get_if<Tone>(&sound)) tone_ = *tone;
}

void Voice::shape(std::span<std::int16_t> samples) noexcept {
  const bool released = released_;
  for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
    fade_ = std::clamp(fade_ + (released ? -tick / fade_out_seconds : tick / fade_in_seconds), 0.0, 1.0);
    const double made = tone_ ? next_of(*tone_) * tone_level : 0;
    for (std::int16_t& sample : samples.subspan(at, 2))
      sample = static_cast<std::int16_t>((sample + made) * volume_ * fade_);
  }
  over_ = (released && fade_ == 0) || (tone_ && !held_ && age_ >= tone_->seconds);
}

double Voice::next_of(const Tone& tone) noexcept {
  const double progress = age_ < tone.seconds ? age_ / tone.seconds : 1;
  age_ += tick;
  phase_ += (tone.hertz + tone.slide * progress) * tick;
  if (phase_ >= 1) {
    phase_ -= std::floor(phase_);
    noise_ = noise_ * 1664525 + 1013904223;
  }

  const double level = held_ ? 1 : 1 - progress;
  switch (tone.wave) {
    case Wave::sine: return level * sine(phase_);
    case Wave::triangle: return level * (1 - 4 * std::abs(phase_ - 0.5));
    case Wave::square: return level * (phase_ < 0.5 ? 0.6 : -0.6);
    case Wave::saw: return level * (1.4 * phase_ - 0.7);
    case Wave::noise: return level * (noise_ * 0x1p-31 - 1);
  }
  return 0;
}

}  // namespace takt::host
