#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "takt/bindings.hpp"

// Controls as files spell them, and keys as the player's keyboard shows them.

namespace takt::host {

/// An unknown name is an `Error` that says what to write.
[[nodiscard]] Binding binding_named(std::string_view name, Action action, std::size_t seat);

/// The name that `binding_named` reads back, in any keyboard layout.
[[nodiscard]] std::string stored_name(const Binding& binding);

/// A `KeyNamer`.
[[nodiscard]] std::string name_in_layout(Key key);

/// Backspace rewinds, and F1 inspects.
inline constexpr std::array host_keys{Key::backspace, Key::f1};

/// An `Error` for one of `host_keys`.
void check_not_taken(DeviceButton control);

}  // namespace takt::host
