#pragma once

#include <cstddef>
#include <source_location>
#include <string_view>
#include <utility>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "takt/detail/tasks/spawn.hpp"
#include "takt/random.hpp"

namespace takt {
namespace detail {

class Teardown;

class Join final : public Wait {
 public:
  explicit Join(ScopeNode& scope);
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  ScopeNode* scope_;
  Listener listener_;
};

}  // namespace detail

/// Keeps a scope paused for as long as it lives. It may outlive the scope.
class [[nodiscard("the pause ends when this token is destroyed")]] PauseToken : detail::Link<PauseToken> {
 public:
  PauseToken() = default;
  PauseToken(PauseToken&& other) noexcept;
  PauseToken& operator=(PauseToken&& other) noexcept;
  ~PauseToken() { drop(); }

  /// Ends this token's pause early.
  void release();

 private:
  friend class Scope;
  friend class detail::Teardown;
  friend class detail::List<PauseToken, PauseToken>;
  explicit PauseToken(detail::ScopeNode& scope) noexcept { hold(&scope); }
  void hold(detail::ScopeNode* scope) noexcept;
  void drop() noexcept;

  detail::ScopeNode* scope_ = nullptr;
};

/// Owns tasks and objects, and has the clock that they run on. Scopes nest. They cannot be copied or moved.
class Scope {
  using Absent = detail::Absent;

 public:
  /// A child of the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Scope();
  /// A child of `parent`, which may be a `World`.
  explicit Scope(Scope& parent);
  /// These two use a random stream of their own, and leave the parent's unchanged.
  explicit Scope(RandomStream stream);
  Scope(Scope& parent, RandomStream stream);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  /// Cancels its tasks, then destroys the objects from `make`. Signals and child scopes that outlive it pass
  /// to its parent.
  ~Scope();

  /// Constructs a `T` in the world's memory, which lives until this scope is destroyed. Objects are destroyed
  /// in reverse order. Signals, scopes and containers in the object belong to this scope.
  template <class T, class... Args>
  T& make(Args&&... args) {
    detail::ScopeNode& scope = detail::node_of(*this);
    auto box = detail::Box<T>::make(scope, detail::take_in<Args>(scope, args)...);
    T& object = box->value;
    detail::adopt(scope, std::move(box));
    return detail::expose(scope, object);
  }

  /// `spawn([options,] fn, args...)` makes the task `fn(args...)`. It never runs the task, which starts when
  /// its phase next comes: in this frame, unless that phase has ended.
  ///
  /// The task keeps `fn` and temporary arguments alive. Other arguments bind as in a direct call, so what a
  /// reference names must outlive the task. For a member function, write `spawn(&Boss::fight, this)`.
  /// A scope that is being cancelled gives a dead handle.
  template <class Fn, class... Args>
  TaskHandle spawn(const TaskOptions& options, Fn&& fn, Args&&... args) {
    detail::ScopeNode& scope = detail::node_of(*this);
    return detail::spawn_task(scope, options, detail::take_in<Fn>(scope, fn),
                              detail::take_in<Args>(scope, args)...);
  }

  /// `spawn(fn, args...)`. The site of a call can only come from a defaulted parameter, which cannot follow a
  /// pack. So this form spells out eight arguments, and drops the absent ones.
  template <detail::NotOptions Fn, class A = Absent, class B = Absent, class C = Absent, class D = Absent,
            class E = Absent, class F = Absent, class G = Absent, class H = Absent>
  TaskHandle spawn(Fn&& fn, A&& a = {}, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}, F&& f = {},
                   G&& g = {}, H&& h = {}, Absent /*end*/ = {},
                   std::source_location site = std::source_location::current()) {
    return detail::spawn_present(detail::Present<A, B, C, D, E, F, G, H>{}, detail::node_of(*this), site,
                                 std::forward<Fn>(fn), std::forward<A>(a), std::forward<B>(b),
                                 std::forward<C>(c), std::forward<D>(d), std::forward<E>(e),
                                 std::forward<F>(f), std::forward<G>(g), std::forward<H>(h));
  }

  /// With more than eight arguments and no options, a fault cannot name the spawn site.
  template <detail::NotOptions Fn, class... Args>
    requires(sizeof...(Args) > 8)
  TaskHandle spawn(Fn&& fn, Args&&... args) {
    return spawn(TaskOptions{.site = {}}, std::forward<Fn>(fn), std::forward<Args>(args)...);
  }

  /// Destroys the tasks of the child scopes and then its own, newest first. Objects from `make` remain, and
  /// the scope stays usable. If the caller is one of those tasks, it runs on to its next `co_await`.
  void cancel();

  /// The number of its own tasks, without those of child scopes.
  [[nodiscard]] std::size_t size() const noexcept { return node_.task_count; }

  /// A wait that ends when `size()` is 0.
  [[nodiscard]] detail::Join join() { return detail::Join{node_}; }

  /// From the next frame on, and while any token lives, the tasks, timers and signals of this scope and its
  /// children stand still.
  PauseToken pause();

  /// From the next frame on, scales `wait` and `dt()` here and in child scopes. Tasks still have one turn a
  /// frame. A factor outside 0 to 1,000,000 is an `Error`.
  void set_speed(double factor);

  /// Gives it a name, which is copied, for inspectors to show. An empty one takes the name away.
  void set_name(std::string_view name);

 private:
  friend class World;
  friend detail::ScopeNode& detail::node_of(Scope& scope);
  Scope(detail::ScopeNode& parent, const RandomStream* stream);
  Scope(detail::Runtime& runtime, std::uint64_t seed) noexcept { enter(runtime, nullptr, seed); }
  void enter(detail::Runtime& runtime, detail::Owner* holder, std::uint64_t seed) noexcept;

  detail::ScopeNode node_;
};

static_assert(sizeof(Scope) == sizeof(detail::ScopeNode), "scope_at() relies on it");

/// The scope of the running task, or the one whose `make` is running. With neither, an `Error`.
Scope& current_scope();

}  // namespace takt
