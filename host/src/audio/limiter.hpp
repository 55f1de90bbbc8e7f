#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "audio/sound_file.hpp"

namespace takt::host {

/// Turns a mix down before it would clip, and slowly up again. To see a peak coming it lags by one block.
class Limiter {
 public:
  using Block = std::array<Sample, 128>;

  /// Takes a block, and gives the one before it.
  Block pass(const Block& next) noexcept {
    float peak = ceiling;
    for (const Sample& sample : next) peak = std::max({peak, std::abs(sample.left), std::abs(sample.right)});
    allowed_[oldest_++ % allowed_.size()] = ceiling / peak;

    // Both ends of the ramp are within what the older block allows, so all of it is.
    const float from = gain_;
    gain_ = std::min(gain_ + recovery, std::ranges::min(allowed_));
    Block block = std::exchange(waiting_, next);
    for (float done = 0; Sample & sample : block) {
      const float gain = std::lerp(from, gain_, ++done / static_cast<float>(block.size()));
      sample = {sample.left * gain, sample.right * gain};
    }
    return block;
  }

 private:
  static constexpr float ceiling = 0.98F;
  static constexpr float recovery = 0.005F;  // in a block: half a second from silence

  // The gain that each recent block could take. They span a wave of 25 Hz, so the gain does not follow a
  // bass.
  std::array<float, 16> allowed_{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  std::size_t oldest_ = 0;
  float gain_ = 1;
  Block waiting_;
};

}  // namespace takt::host
