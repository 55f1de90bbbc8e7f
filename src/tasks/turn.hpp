#pragma once

#include "base/exceptions.hpp"
#include "tasks/runtime.hpp"

#include <bit>

namespace takt::detail {

/// What has been done of a turn: nothing, or the task's coroutine is resumed, or its wait polled, or the
/// coroutine of its `sole_branch` resumed.
enum class Begun : std::uint8_t { no, resumed, polled, resumed_branch };

/// Gives `context.task` the rest of its turn, whatever it takes. `poll` is what its wait has answered.
void walk_turn(Context& context, Begun begun = Begun::no, Poll poll = Poll::done) noexcept;

/// The branch of a task's own fork, if it alone has a turn to come and that only resumes a coroutine. The hot
/// loop then resumes it directly, so a behaviour that races a quiet signal costs what it would by itself.
inline Line* sole_branch(const Fork& fork) noexcept {
  if (fork.branches.size() > 64 || !std::has_single_bit(*fork.ready)) return nullptr;
  Line& branch = fork.branches[static_cast<std::size_t>(std::countr_zero(*fork.ready))];
  return branch.top && !branch.wait ? &branch : nullptr;
}

/// The running line, which may be the task's own.
const Line& running_line(const Context& context) noexcept;

/// A wait that throws is done.
[[gnu::always_inline]] inline Poll poll_for(const Context& context, Wait& wait, Line& line) noexcept {
  Poll poll = Poll::done;
  attempt([&] { poll = wait.poll(line); }, [&] { context.runtime->turn.unwinding().note_current(); });
  return poll;
}

}  // namespace takt::detail
