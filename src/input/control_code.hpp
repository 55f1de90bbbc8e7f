#pragma once

#include <array>
#include <cstdint>

#include "takt/bindings.hpp"

// A control as `Rebinding::control` holds it.

namespace takt::detail {

inline constexpr std::array first_control_codes{0, 512, 768};  // of keys, a pad's buttons and the mouse's

inline std::uint16_t code_of(DeviceButton control) {
  return static_cast<std::uint16_t>(first_control_codes[control.index()] +
                                    std::visit([](auto each) { return static_cast<int>(each); }, control));
}

inline bool is_pad_code(int code) noexcept {
  return code >= first_control_codes[1] && code < first_control_codes[2];
}

}  // namespace takt::detail
