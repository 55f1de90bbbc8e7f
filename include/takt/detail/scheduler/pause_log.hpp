#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace takt::detail {

/// The world's frames in which a scope's own tokens paused it, for its last few pauses.
class PauseLog {
 public:
  struct Pause {
    std::int64_t first = 0;
    std::int64_t end = 0;  // the frame after its last
  };

  /// Applies to the frames after `now`.
  void set_paused(std::int64_t now, bool paused) noexcept {
    if (paused == (pauses_.front().end == open)) return;
    if (paused) {
      std::copy_backward(pauses_.begin(), pauses_.end() - 1, pauses_.end());
      pauses_.front() = {now + 1, open};
    } else {
      pauses_.front().end = now + 1;
    }
  }

  /// Latest first.
  [[nodiscard]] const auto& pauses() const noexcept { return pauses_; }

 private:
  static constexpr std::int64_t open = std::numeric_limits<std::int64_t>::max();

  std::array<Pause, 8> pauses_{};
};

}  // namespace takt::detail
