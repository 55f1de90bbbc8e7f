#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// What the input layer leaves for a view, so that it can say which button a task waits for.

namespace takt::detail {

/// The `Awaited::subject` of a wait for input.
struct ButtonId {
  static constexpr std::uint8_t any_seat = 4;

  std::uint8_t seat;
  std::uint8_t action;  // the place of its `Action::bit()`
};

/// One of a world's `LocalStates`. A name is empty if the world was not told of that action.
struct ActionNames {
  static constexpr std::string_view key = "action names";

  std::array<std::string, 32> names{"up", "down", "left", "right", "confirm", "pause"};
};

}  // namespace takt::detail
