#pragma once

#include <cstdint>

namespace takt::detail {

/// What a wait is waiting for, as far as an inspector needs to know.
struct Awaited {
  enum class Kind : std::uint8_t {
    turn,  // nothing more: it is over, or will start, at the line's next turn
    frames,
    stopped_time,
    never,
    condition,
    any,
    all,
    task,
    scope,
    // These wait for input. The subject is a `ButtonId`.
    held,
    pressed,
    released,
    // The rest wait for a signal. A null subject means that it is gone.
    pulse,
    change,
    rise,
    fall,
    truth,
    event,
    item,
  };

  Kind kind = Kind::turn;
  const void* subject = nullptr;  // the signal, the `TaskRecord` or the `ScopeNode`
  const void* edge = nullptr;     // the `Pulse` within a `Signal`, which may have a watch of its own
  std::int64_t count = 0;         // of frames or branches
};

}  // namespace takt::detail
