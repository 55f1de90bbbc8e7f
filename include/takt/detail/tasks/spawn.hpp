#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <source_location>
#include <type_traits>
#include <utility>

#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "takt/detail/tasks/binding.hpp"
#include "takt/task.hpp"
#include "takt/task_handle.hpp"
#include "takt/task_options.hpp"

namespace takt::detail {

void adopt(ScopeNode& scope, Owned<> object) noexcept;

/// These two take the coroutine over, also if they fail. The second is for a task with no name and nothing to
/// keep.
TaskHandle start_task(ScopeNode& scope, const TaskOptions& options, Promise* coroutine, Owned<> kept);
TaskHandle start_task(ScopeNode& scope, Phase phase, std::source_location site, Promise* coroutine);

template <class Fn, class... Args>
inline TaskHandle spawn_task(ScopeNode& scope, const TaskOptions& options, Fn&& fn, Args&&... args) {
  using Callable = std::decay_t<Fn>;
  if constexpr (is_task<Callable>) {
    static_assert(never<Fn>,
                  "spawn takes a function and its arguments: write spawn(fn, args...), "
                  "not spawn(fn(args...)).");
    return {};
  } else if constexpr (!std::is_invocable_v<Callable&, Args...>) {
    static_assert(never<Fn>, "spawn(fn, args...): fn cannot be called with these arguments.");
    return {};
  } else if constexpr (!is_task<std::invoke_result_t<Callable&, Args...>>) {
    static_assert(never<Fn>,
                  "spawn(fn, args...): fn must return a takt::Task. "
                  "Give a lambda the return type -> takt::Task<>.");
    return {};
  } else {
    using Bound = BoundCall<Callable, std::index_sequence_for<Args...>, Args...>;
    const Context context{scope};
    if (context.outer) Bound::check_references(context, args...);
    if constexpr (Bound::needed) {
      check_writable(*scope.runtime, "spawn()");
      auto bound = Box<Bound>::make(scope, std::forward<Fn>(fn), std::forward<Args>(args)...);
      Promise* coroutine = release_coroutine(bound->value());
      return start_task(scope, options, coroutine, std::move(bound));
    } else {
      Callable callable = std::forward<Fn>(fn);
      Promise* coroutine = release_coroutine(std::invoke(callable, std::forward<Args>(args)...));
      if (!options.name.empty()) return start_task(scope, options, coroutine, {});
      return start_task(scope, options.phase, options.site, coroutine);
    }
  }
}

struct Absent {};

template <class... Args>
using Present = std::make_index_sequence<(std::size_t{!std::is_same_v<Args, Absent>} + ...)>;

template <class T>
concept NotOptions = !std::same_as<std::remove_cvref_t<T>, TaskOptions>;

template <std::size_t index, class First, class... Rest>
[[gnu::always_inline]] inline auto&& argument_at(First&& first, Rest&&... rest) noexcept {
  if constexpr (index == 0) {
    return static_cast<First&&>(first);
  } else {
    return argument_at<index - 1>(static_cast<Rest&&>(rest)...);
  }
}

template <std::size_t index, class First, class... Rest>
struct TypeAt : TypeAt<index - 1, Rest...> {};
template <class First, class... Rest>
struct TypeAt<0, First, Rest...> {
  using Type = First;
};

/// Spawns with the arguments that `index` counts, and drops the rest. A tuple would take far longer to
/// compile.
template <std::size_t... index, class Fn, class... Args>
TaskHandle spawn_present(std::index_sequence<index...> /*present*/, ScopeNode& scope,
                         std::source_location site, Fn&& fn, [[maybe_unused]] Args&&... args) {
  return spawn_task(scope, {.site = site}, take_in<Fn>(scope, fn),
                    take_in<typename TypeAt<index, Args...>::Type>(scope, argument_at<index>(args...))...);
}

}  // namespace takt::detail
