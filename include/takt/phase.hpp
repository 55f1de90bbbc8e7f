#pragma once

#include <cstdint>

namespace takt {

/// The parts of a frame, in the order in which they run. A signal write takes effect when its phase ends.
enum class Phase : std::uint8_t { input, logic, physics, late };

namespace detail {

inline constexpr unsigned phase_count = 4;
inline constexpr unsigned between_steps =
    phase_count;  // to signals, the code between steps is one more phase
inline constexpr unsigned lap_length = phase_count + 1;

}  // namespace detail
}  // namespace takt
