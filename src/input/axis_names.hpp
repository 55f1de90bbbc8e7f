#pragma once

#include <array>
#include <string_view>

namespace takt::detail {

/// As a script spells them, by `Axis`.
inline constexpr std::array<std::string_view, 6> axis_names{"left_x",  "left_y",       "right_x",
                                                            "right_y", "left_trigger", "right_trigger"};

}  // namespace takt::detail
