#pragma once

#include <cstddef>
#include <cstdint>

#include "takt/input.hpp"
#include "takt/settings.hpp"

namespace takt {

/// A request from logic to one seat's machine, made by a call of `Seat`. Your loop passes each frame's
/// requests to `InputMapper::serve`. Pass them once, only for this machine's seats, and only for a frame that
/// is not replayed and cannot be rolled back. Later versions may add kinds.
struct SeatRequest {
  enum class Kind : std::uint8_t {
    set,             ///< `setting` to `value`
    rumble,          ///< with the strength `value`, for `seconds`. Your loop must carry this one out
    edit_text,       ///< made in each frame for as long as text is wanted
    rebind,          ///< `action`. Repeated each frame until the input has the result
    reset_bindings,  ///< to the game's defaults
    join,            ///< repeated as `rebind` is
    leave,
  };

  Kind kind = Kind::edit_text;
  std::size_t seat = 0;
  AnySetting setting = setting::fullscreen;
  double value = 0;
  double seconds = 0;
  Action action = Action::confirm;
  std::uint32_t serial = 0;  ///< tells a seat's `rebind` or `join` from the one before

  bool operator==(const SeatRequest&) const = default;
};

}  // namespace takt
