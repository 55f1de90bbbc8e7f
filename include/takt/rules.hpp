#pragma once

#include <cstdint>

namespace takt {

/// Selects old or new behaviour, in the few places where a fix to Takt changed what logic computes. A world
/// needs older rules only to play a replay that was recorded under them. docs/rewind.md lists the
/// differences.
enum class Rules : std::uint8_t { version_1 = 1, version_2 = 2, version_3 = 3 };

namespace detail {

/// Whether the world whose code this thread runs has older rules than these. False outside any world.
/// Each difference between the rules asks here, so a search for this name finds them all.
bool rules_before(Rules rules) noexcept;

/// Whether this thread runs a world's code, under rules that have portable mathematics.
bool has_portable_maths() noexcept;

}  // namespace detail
}  // namespace takt
