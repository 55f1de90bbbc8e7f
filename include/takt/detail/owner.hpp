#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <source_location>
#include <tuple>
#include <type_traits>
#include <utility>

#include "takt/detail/binding.hpp"
#include "takt/detail/context.hpp"
#include "takt/task.hpp"
#include "takt/task_handle.hpp"
#include "takt/task_options.hpp"

namespace takt::detail {

void adopt(ScopeNode& scope, Owned<> object) noexcept;
TaskHandle start_task(ScopeNode& scope, const TaskOptions& options, Coroutine&& coroutine, Owned<>&& kept);

template <class T>
Coroutine coroutine_of(Task<T> task) {
  return Call<T>::release(task);
}

template <class Fn, class... Args>
TaskHandle spawn_task(ScopeNode& scope, const TaskOptions& options, Fn&& fn, Args&&... args) {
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
    check_thawed(runtime_of(scope), "spawn()");
    const Context context{scope};
    if constexpr (Bound::needed) {
      auto bound = Box<Bound>::make(scope, std::forward<Fn>(fn), std::forward<Args>(args)...);
      Bound& call = bound->value;
      Owned<> kept = std::move(bound);
      return start_task(scope, options, coroutine_of(call()), std::move(kept));
    } else {
      Callable callable = std::forward<Fn>(fn);
      return start_task(scope, options, coroutine_of(std::invoke(callable, std::forward<Args>(args)...)), {});
    }
  }
}

struct Absent {};

template <class... Args>
inline constexpr std::size_t present = (std::size_t{!std::is_same_v<Args, Absent>} + ...);

template <class T>
concept NotOptions = !std::same_as<std::remove_cvref_t<T>, TaskOptions>;

/// `make` and `spawn`, for `World` and `Scope` alike.
template <class Self>
class Owner {
 public:
  /// Constructs a `T` in the arena. It lives until this scope is destroyed; the last made goes first.
  /// Signals, scopes and containers in it belong to this scope.
  template <class T, class... Args>
  T& make(Args&&... args) {
    ScopeNode& scope = node();
    auto box = Box<T>::make(scope, std::forward<Args>(args)...);
    T& object = box->value;
    adopt(scope, std::move(box));
    return object;
  }

  /// `spawn([options,] fn, args...)` makes the task `fn(args...)`, which starts when its phase next comes.
  /// The task keeps `fn` and temporary arguments alive; other arguments bind as in a direct call.
  /// A scope that is being cancelled gives a dead handle.
  template <class Fn, class... Args>
  TaskHandle spawn(const TaskOptions& options, Fn&& fn, Args&&... args) {
    return spawn_task(node(), options, std::forward<Fn>(fn), std::forward<Args>(args)...);
  }

  // The site of a call can only come from a defaulted parameter, which cannot follow a pack. So this form
  // spells out eight arguments, and drops the absent ones.
  template <NotOptions Fn, class A = Absent, class B = Absent, class C = Absent, class D = Absent,
            class E = Absent, class F = Absent, class G = Absent, class H = Absent>
  TaskHandle spawn(Fn&& fn, A&& a = {}, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}, F&& f = {},
                   G&& g = {}, H&& h = {}, Absent /*end*/ = {},
                   std::source_location site = std::source_location::current()) {
    auto all =
        std::forward_as_tuple(std::forward<A>(a), std::forward<B>(b), std::forward<C>(c), std::forward<D>(d),
                              std::forward<E>(e), std::forward<F>(f), std::forward<G>(g), std::forward<H>(h));
    return [&]<std::size_t... index>(std::index_sequence<index...>) {
      // NOLINTNEXTLINE(bugprone-use-after-move): each moves another element
      return spawn_task(node(), {.site = site}, std::forward<Fn>(fn), std::get<index>(std::move(all))...);
    }(std::make_index_sequence<present<A, B, C, D, E, F, G, H>>{});
  }

  /// With more than eight arguments and no options, a fault cannot name the spawn site.
  template <NotOptions Fn, class... Args>
    requires(sizeof...(Args) > 8)
  TaskHandle spawn(Fn&& fn, Args&&... args) {
    return spawn_task(node(), {.site = {}}, std::forward<Fn>(fn), std::forward<Args>(args)...);
  }

 private:
  friend Self;
  Owner() = default;

  ScopeNode& node() { return node_of(static_cast<Self&>(*this)); }
};

}  // namespace takt::detail
