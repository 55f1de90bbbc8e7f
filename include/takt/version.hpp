#pragma once

namespace takt {

// The build reads the project's version from these lines.
inline constexpr int version_major = 0;
inline constexpr int version_minor = 3;
inline constexpr int version_patch = 0;

}  // namespace takt
