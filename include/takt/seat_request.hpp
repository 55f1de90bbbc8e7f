#pragma once

#include <cstddef>
#include <cstdint>

#include "takt/input.hpp"
#include "takt/settings.hpp"

namespace takt {

/// Something that logic asks of one seat's machine, through a call of `Seat`. The loop hands a frame's
/// requests to `InputMapper::serve`: only those of its own seats, only once, and only for a frame that is
/// live and confirmed. Later versions may add kinds.
struct SeatRequest {
  enum class Kind : std::uint8_t {
    set,             ///< `setting` to `value`
    rumble,          ///< with the strength `value`, for `seconds`. This one is the loop's to carry out
    type,            ///< made in each frame for as long as text is wanted
    rebind,          ///< `action`. Made in each frame until its end is in the input
    reset_bindings,  ///< to the game's own
  };

  Kind kind = Kind::type;
  std::size_t seat = 0;
  AnySetting setting = setting::fullscreen;
  double value = 0;
  double seconds = 0;
  Action action = Action::confirm;
  std::uint32_t serial = 0;  ///< tells a seat's `rebind` from the one before

  bool operator==(const SeatRequest&) const = default;
};

}  // namespace takt
