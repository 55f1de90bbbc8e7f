#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "takt/audio.hpp"

namespace takt::host {

/// Shapes the samples of one mixer channel: it makes a tone, or takes a clip, and fades both ends so that
/// neither clicks. SDL_mixer's own fades change the volume only once a buffer, which can be heard.
class Voice {
 public:
  static constexpr int sample_rate = 48000;

  Voice(const Sound& sound, bool held);

  /// On the audio thread. The samples are stereo.
  void shape(std::span<std::int16_t> samples) noexcept;

  void release() noexcept { released_ = true; }
  [[nodiscard]] bool over() const noexcept { return over_; }

 private:
  double next_of(const Tone& tone) noexcept;

  std::optional<Tone> tone_;
  double volume_;
  bool held_;
  double age_ = 0;  // in seconds
  double phase_ = 0;
  double fade_ = 0;
  std::uint32_t noise_ = 1;
  std::atomic<bool> released_ = false;
  std::atomic<bool> over_ = false;
};

}  // namespace takt::host
