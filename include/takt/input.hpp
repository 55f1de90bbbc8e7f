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

  /// `number` is from 0 to 25. Replays store it, and scripts and bindings files use `name`, so change neither
  /// after your game's release.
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

/// How a "press a key" ended. For `Seat::join`, only the outcome and the control count.
struct Rebinding {
  enum class Outcome : std::uint8_t {
    none,  ///< no rebinding ended in this frame
    bound,
    cancelled,
    refused,  ///< the control is reserved, or the last one of a standard action. Nothing has changed
  };

  Outcome outcome = Outcome::none;
  std::uint8_t modifier = 0;    ///< the `Modifier` that was held
  std::uint16_t control = 0;    ///< what was pressed: a `Key`, 512 + a `PadButton`, or 768 + a `MouseButton`
  std::uint32_t conflicts = 0;  ///< `Action::bit()` of each other action that had the control
  std::uint32_t conflict_seats = 0;  ///< a bit for each seat whose action that was

  [[nodiscard]] constexpr bool conflicts_with(Action action) const noexcept {
    return (conflicts & action.bit()) != 0;
  }
  /// Whether it was that seat's key. A pad's button is only ever taken from the seat that asked.
  [[nodiscard]] constexpr bool conflicts_in(std::size_t seat) const noexcept {
    return seat < 32 && ((conflict_seats >> seat) & 1U) != 0;
  }
  bool operator==(const Rebinding&) const = default;
};

/// In canvas units. A finger on the screen is a mouse too. To hold a button, bind it to an action.
struct MouseInput {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::int16_t moved_x = 0;  ///< since the last frame
  std::int16_t moved_y = 0;
  std::int16_t wheel_y = 0;  ///< notches away from the player since the last frame
  std::int16_t wheel_x = 0;  ///< notches to the right
  std::int16_t clicks = 0;   ///< presses of the left button since the last frame, whatever it is bound to
  std::int16_t right_clicks = 0;

  /// The next frame's input if the mouse does not move.
  [[nodiscard]] constexpr MouseInput repeated() const noexcept { return {.x = x, .y = y}; }
  bool operator==(const MouseInput&) const = default;
};

/// The keys that edit text, as they appear in `SeatInput::text`.
enum class TextKey : char {
  left = 0x10,
  right,
  home,
  end,
  select_left,
  select_right,
  select_home,
  select_end,
  select_all,
  erase,  ///< Delete
};

/// One player's input for one frame, with everything else that logic learns from that player's machine.
/// Presses and releases are found by comparing it with the frame before.
struct SeatInput {
  std::uint32_t held = 0;              ///< `Action::bit()` of each action that is down
  std::uint32_t bounced = 0;           ///< the bit of each that went both down and up between frames
  std::array<std::int16_t, 6> axes{};  ///< by `Axis`, where 32767 is 1
  Rebinding rebinding{};
  std::array<std::int16_t, 19> settings{};  ///< each as its difference from the default
  /// Whole UTF-8 characters, and then zeros. Backspace is '\b', Enter '\n' and Escape '\x1b'. See also
  /// `TextKey`.
  std::array<char, 9> text{};
  std::uint8_t absent = 0;  ///< 1 while the seat's player is not connected
  MouseInput mouse{};       ///< on one machine, only the keyboard's seat has one

  constexpr void hold(Action action, bool down = true) noexcept {
    held = down ? held | action.bit() : held & ~action.bit();
  }

  /// The next frame's input if the player changes nothing. It leaves out quick taps, text, the rebinding and
  /// the mouse's motion.
  [[nodiscard]] constexpr SeatInput repeated() const noexcept {
    return {.held = held, .axes = axes, .settings = settings, .absent = absent, .mouse = mouse.repeated()};
  }
  bool operator==(const SeatInput&) const = default;
};

struct Input {
  static constexpr std::size_t seat_count = 4;

  std::array<SeatInput, seat_count> seats{};

  /// A prediction of the next frame's input, for rollback. It keeps what is held, and drops one-frame events.
  [[nodiscard]] constexpr Input repeated() const noexcept {
    Input next;
    for (std::size_t seat = 0; seat < seat_count; ++seat) next.seats[seat] = seats[seat].repeated();
    return next;
  }
  bool operator==(const Input&) const = default;
};

}  // namespace takt
