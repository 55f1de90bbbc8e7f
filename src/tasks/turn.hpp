#pragma once

#include "exceptions.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

/// What the hot loop has done of a turn: nothing, or resumed the task's coroutine, or polled its wait.
enum class Begun : std::uint8_t { no, resumed, polled };

/// Gives `context.task` the rest of its turn. `poll` is what its wait has answered.
void take_turn(Context& context, Begun begun = Begun::no, Poll poll = Poll::done) noexcept;

/// A wait that throws is done.
inline Poll poll_for(const Context& context, Wait& wait, Line& line) noexcept {
  Poll poll = Poll::done;
  attempt([&] { poll = wait.poll(line); }, [&] { context.runtime->turn.unwinding.note_current(); });
  return poll;
}

}  // namespace takt::detail
