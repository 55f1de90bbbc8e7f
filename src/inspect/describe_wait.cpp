#include <string>

#include "takt/inspect.hpp"
#include "tasks/button_names.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

using WaitKind = detail::Awaited::Kind;

std::string in_ticks(std::string_view name) { return '`' + std::string{name} + '`'; }

std::string counted(std::int64_t count, const char* one, const char* many) {
  return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::string describe_signal(const detail::Awaited& awaited, const detail::WatchList& watches) {
  if (!awaited.subject) return "a signal that no longer exists";
  const auto name_or = [&](const void* subject, const char* otherwise) {
    const detail::WatchEntry* watch = watches.find(subject);
    return watch ? in_ticks(watch->name) : otherwise;
  };
  const auto signal = [&](const char* event) {
    if (awaited.edge && watches.find(awaited.edge)) return name_or(awaited.edge, "");
    return name_or(awaited.subject, "an unwatched signal") + event;
  };
  switch (awaited.kind) {
    case WaitKind::change: return signal(" to change");
    case WaitKind::rise: return signal(" to rise");
    case WaitKind::fall: return signal(" to fall");
    case WaitKind::truth: return signal(" to be true");
    case WaitKind::event: return "an event of " + name_or(awaited.subject, "an unwatched list");
    case WaitKind::item: return "an item of " + name_or(awaited.subject, "an unwatched queue");
    default: return name_or(awaited.subject, "an unwatched pulse");
  }
}

std::string describe_button(const detail::Awaited& awaited, detail::Runtime& runtime, const char* event) {
  const auto& button = *static_cast<const detail::ButtonId*>(awaited.subject);
  const std::string& name = runtime.layers.get<detail::ActionNames>().names[button.action];
  constexpr int standard_actions = 6;  // a game numbers its own from 0
  return (name.empty() ? "action " + std::to_string(button.action - standard_actions) : in_ticks(name)) +
         event + (button.seat == detail::ButtonId::any_seat ? "" : " in seat " + std::to_string(button.seat));
}

}  // namespace

std::string LineView::waiting_for() const {
  if (ended()) return "nothing";
  if (!wait_) return "its next turn";

  detail::Runtime& runtime = *task_->scope->runtime;
  const detail::State& state = *runtime.state;
  const detail::Awaited awaited = wait_->describe(task_->scope->clock, state.scheduler.frame());
  switch (awaited.kind) {
    case WaitKind::turn: return "its next turn";
    case WaitKind::frames: return counted(awaited.count, "more frame", "more frames");
    case WaitKind::stopped_time: return "time, which stands still at speed 0";
    case WaitKind::never: return "ever";
    case WaitKind::condition: return "a condition";
    case WaitKind::any: return "any of " + counted(awaited.count, "branch", "branches");
    case WaitKind::all: return "all of " + counted(awaited.count, "branch", "branches");
    case WaitKind::task:
      return "the end of task " +
             in_ticks(detail::name_view_of(*static_cast<const detail::TaskRecord*>(awaited.subject)));
    case WaitKind::scope: {
      const auto& scope = *static_cast<const detail::ScopeNode*>(awaited.subject);
      return "the end of " + counted(static_cast<std::int64_t>(scope.task_count), "task", "tasks") + " in " +
             (name_of(scope).empty() ? "a scope" : in_ticks(name_of(scope)));
    }
    case WaitKind::held: return describe_button(awaited, runtime, " to be held");
    case WaitKind::pressed: return describe_button(awaited, runtime, " to be pressed");
    case WaitKind::released: return describe_button(awaited, runtime, " to be released");
    default: return describe_signal(awaited, state.watches);
  }
}

}  // namespace takt
