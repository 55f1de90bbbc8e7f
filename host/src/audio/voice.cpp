#include "audio/voice.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takt/math.hpp"

namespace takt::host {
namespace {

constexpr double attack_seconds = 0.004;  // a sound's own beginning keeps its edge
constexpr double glide_seconds = 0.04;    // longer than a frame, so the steps of a fade join up
constexpr double tone_level = 0.35;       // leaves room for a chord

double first_glide(Seconds position) { return position.count() == 0 ? attack_seconds : glide_seconds; }

}  // namespace

Voice::Voice(const Tone& tone, bool held, Seconds position, int rate)
    : tone_(tone),
      held_(held),
      tick_(1.0 / rate),
      glide_seconds_(first_glide(position)),
      position_(position.count()) {}

Voice::Voice(std::unique_ptr<SoundStream> stream, float pan, Seconds position, int rate)
    : stream_(std::move(stream)),
      tick_(1.0 / rate),
      sides_{std::clamp(1 - pan, 0.0F, 1.0F), std::clamp(1 + pan, 0.0F, 1.0F)},
      glide_seconds_(first_glide(position)),
      position_(position.count()) {}

void Voice::add_to(std::span<Sample> mix, std::span<Sample> scratch) noexcept {
  if (over_) return;
  const bool released = released_;
  glide_to(released ? 0 : volume_.load());
  const std::size_t count = stream_ ? stream_->read(scratch) : make_tone(scratch);
  for (std::size_t at = 0; at < count; ++at) {
    level_ = step_ > 0 ? std::min(level_ + step_, target_) : std::max(level_ + step_, target_);
    mix[at].left += scratch[at].left * sides_.left * level_;
    mix[at].right += scratch[at].right * sides_.right * level_;
  }
  position_ = position_ + (static_cast<double>(count) * tick_);
  over_ = count < mix.size() || (released && level_ == 0);
}

void Voice::glide_to(float level) noexcept {
  const double seconds = std::exchange(glide_seconds_, glide_seconds);
  if (std::exchange(target_, level) != level) step_ = static_cast<float>((level - level_) * tick_ / seconds);
}

std::size_t Voice::make_tone(std::span<Sample> samples) noexcept {
  double age = position_;
  for (std::size_t at = 0; at < samples.size(); ++at, age += tick_) {
    if (!held_ && age >= tone_.seconds) return at;
    const double progress = age < tone_.seconds ? age / tone_.seconds : 1;
    phase_ += (tone_.hertz + (tone_.slide * progress)) * tick_;
    if (phase_ >= 1) {
      phase_ -= std::floor(phase_);
      noise_ = noise_ * 1664525 + 1013904223;
    }
    const auto level = static_cast<float>(tone_level * (held_ ? 1 : 1 - progress) * wave());
    samples[at] = {level, level};
  }
  return samples.size();
}

double Voice::wave() const noexcept {
  switch (tone_.wave) {
    case Wave::sine: return sine(phase_);
    case Wave::triangle: return 1 - (4 * std::abs(phase_ - 0.5));
    case Wave::square: return phase_ < 0.5 ? 0.6 : -0.6;
    case Wave::saw: return (1.4 * phase_) - 0.7;
    case Wave::noise: return (noise_ * 0x1p-31) - 1;
  }
  return 0;
}

}  // namespace takt::host
