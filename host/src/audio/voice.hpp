#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "audio/sound_stream.hpp"
#include "takt/audio.hpp"

namespace takt::host {

/// One sound as it plays: a tone or a stream. Its level only ever glides, so that neither its ends nor a
/// change of volume click. `add_to` runs on the audio thread, and the rest on the game's.
class Voice {
 public:
  /// A `held` tone does not die away.
  Voice(const Tone& tone, bool held, Seconds position, int rate);
  Voice(std::unique_ptr<SoundStream> stream, float pan, Seconds position, int rate);

  /// It is silent until this is called.
  void set_volume(float volume) noexcept { volume_ = volume; }
  /// Fades it out, for good.
  void release() noexcept { released_ = true; }
  [[nodiscard]] bool over() const noexcept { return over_; }
  [[nodiscard]] Seconds position() const noexcept { return Seconds{position_}; }

  /// `scratch` is as long as `mix`.
  void add_to(std::span<Sample> mix, std::span<Sample> scratch) noexcept;

 private:
  std::size_t make_tone(std::span<Sample> samples) noexcept;
  [[nodiscard]] double wave() const noexcept;
  void glide_to(float level) noexcept;

  std::unique_ptr<SoundStream> stream_;
  Tone tone_;
  bool held_ = false;
  double phase_ = 0;
  std::uint32_t noise_ = 1;

  double tick_;  // the length of a sample
  Sample sides_{1, 1};
  double glide_seconds_;
  float level_ = 0;
  float target_ = 0;
  float step_ = 0;

  std::atomic<double> position_;
  std::atomic<float> volume_ = 0;
  std::atomic<bool> released_ = false;
  std::atomic<bool> over_ = false;
};

}  // namespace takt::host
