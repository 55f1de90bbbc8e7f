#pragma once

#include <samplerate.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "audio/sound_file.hpp"
#include "takt/time.hpp"

namespace takt::host {

/// Plays a file at the mixer's rate. The loop is closed before the resampler, which so never meets a seam.
class SoundStream {
 public:
  /// Starts where it would be after playing for `position`.
  SoundStream(const SoundFile& file, std::optional<SoundLoop> loop, double pitch, Seconds position, int rate);
  SoundStream(const SoundStream&) = delete;
  SoundStream& operator=(const SoundStream&) = delete;

  /// Fills the front of `samples`, and says how far. Less than all is the end.
  std::size_t read(std::span<Sample> samples) noexcept;

 private:
  std::size_t read_looped(std::span<Sample> samples) noexcept;

  std::unique_ptr<SampleReader> reader_;
  std::optional<SoundLoop> loop_;
  std::int64_t end_;
  std::int64_t next_;
  double ratio_;
  Resource<SRC_STATE, src_delete> resampler_;  // none if the rates are equal
  std::array<Sample, 256> block_;              // the resampler's input
};

}  // namespace takt::host
