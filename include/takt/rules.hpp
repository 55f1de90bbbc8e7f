#pragma once

#include <cstdint>

namespace takt {

/// Selects old or new behaviour, in the few places where a fix to Takt changed what logic computes. A world
/// needs older rules only to play a replay that was recorded under them. A `Session` switches to those, but
/// only after the first scene's `enter`. Code outside a world always has the latest: `draw`, your loop, and
/// constants that the compiler evaluates.
enum class Rules : std::uint8_t {
  version_1 = 1,

  /// - A `tween` right after a wait or tween takes over the leftover fraction of a frame, and does not jerk.
  /// - Overlapping `toggle`s restore the value from before the first, and not each the one that it found.
  /// - A scene that is uncovered sees the release of a button that was let go meanwhile.
  /// - `consume_press` counts only the reader's unpaused frames.
  /// - An empty `Rect` contains and overlaps nothing, and a negative size extends left or up.
  /// - `random(low, high)` of real numbers never rounds up to `high`.
  version_2 = 2,

  /// - With `takt::cmath`, `<cmath>` is musl's and not the system's.
  /// - `input()[action].pressed()` is true also while another seat holds that button.
  /// - `ask` does not copy a variable that it passes to a `const` reference.
  /// - A skip runs through an `ask`, and does not stop there.
  /// - A camera's `position.get()` is the point that is shown, and so stays within its `limits`.
  /// - Music that two open scenes have paused waits for both to resume it.
  /// - `input().mouse()` is the next seat's while the first seat's is all zeros.
  /// - `length` and `normalized` are right also for a vector below 1e-15 or above 1e19.
  version_3 = 3,
};

namespace detail {

/// Whether the world whose code this thread runs has older rules than these. False outside any world.
/// Each difference between the rules asks here, so a search for this name finds them all.
bool rules_before(Rules rules) noexcept;

/// Whether this thread runs a world's code, under rules that have portable mathematics.
bool has_portable_maths() noexcept;

}  // namespace detail
}  // namespace takt
