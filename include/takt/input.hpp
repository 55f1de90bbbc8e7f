#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "takt/error.hpp"

// One frame's input as a plain value. Any loop can fill it, by hand or with an `InputMapper`.

namespace takt {

/// Something that a player can do. Declare your own as `inline constexpr takt::Action fire{0, "fire"};`.
class Action {
 public:
  /// How many there can be, with the six standard ones.
  static constexpr std::size_t limit = 32;

  /// Replays store `number`, and scripts and bindings files use `name`, so keep both once a game is out.
  consteval Action(int number, std::string_view name)
      : index_(static_cast<unsigned>(number + 6)), name_(name) {
    if (number < 0 || number > 25) detail::fail("An action's number must be from 0 to 25.");
    if (name.empty() || name.find_first_of(" \t#") != std::string_view::npos)
      detail::fail("An action's name must be one word.");
  }

  static const Action up, down, left, right, confirm, pause;

  [[nodiscard]] constexpr std::string_view name() const noexcept { return name_; }
  /// Its bit in a `SeatInput`.
  [[nodiscard]] constexpr std::uint32_t bit() const noexcept { return 1U << index_; }
  constexpr bool operator==(const Action& other) const noexcept { return index_ == other.index_; }

 private:
  constexpr Action(std::string_view name, unsigned index) noexcept : index_(index), name_(name) {}

  unsigned index_;
  std::string_view name_;
};

inline constexpr Action Action::up{"up", 0};
inline constexpr Action Action::down{"down", 1};
inline constexpr Action Action::left{"left", 2};
inline constexpr Action Action::right{"right", 3};
inline constexpr Action Action::confirm{"confirm", 4};
inline constexpr Action Action::pause{"pause", 5};

/// Sticks go from -1 (left, up) to 1, and triggers from 0 to 1.
enum class Axis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

/// What one player does in one frame. Presses and releases follow from the difference to the frame before,
/// so repeating an input, as a rollback library's guess does, repeats no press.
struct SeatInput {
  std::uint32_t held = 0;              ///< `Action::bit()` of each action that is down
  std::uint32_t bounced = 0;           ///< of each that went both down and up since the last frame
  std::array<std::int16_t, 6> axes{};  ///< by `Axis`, where 32767 is 1

  constexpr void hold(Action action, bool down = true) noexcept {
    held = down ? held | action.bit() : held & ~action.bit();
  }
  bool operator==(const SeatInput&) const = default;
};

/// In canvas units. Its buttons are bound to actions.
struct MouseInput {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t moved_x = 0;  ///< since the last frame
  std::int16_t moved_y = 0;
  std::int16_t wheel_y = 0;  ///< notches away from the player since the last frame
  std::int16_t wheel_x = 0;  ///< notches to the right

  bool operator==(const MouseInput&) const = default;
};

struct Input {
  static constexpr std::size_t seat_count = 4;

  std::array<SeatInput, seat_count> seats{};
  MouseInput mouse{};

  bool operator==(const Input&) const = default;
};

}  // namespace takt
