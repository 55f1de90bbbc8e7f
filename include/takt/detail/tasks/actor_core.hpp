#pragma once

#include <source_location>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/scopes/owner.hpp"
#include "takt/detail/tasks/context.hpp"
#include "takt/task.hpp"

// What the core does for `Actors`, so that an actor needs no coroutine beside its own.

namespace takt::detail {

class ExposedSearch;
class Member;

/// A pool in the ownership tree.
struct PoolOwner : Owner {
  explicit PoolOwner(Member& of) noexcept : Owner(Kind::pool), pool(of) {}

  Member& pool;
  /// Called when a task of the two kinds below returns or throws, with the task's scope.
  void (*task_ended)(Member& pool, Scope& scope) = nullptr;
  /// Null if the pool's objects have no destructor.
  void (*show_objects)(const Member& pool, ExposedSearch& search) = nullptr;
};

/// These spawn into the logic phase of a scope that a pool holds.
void spawn_for_actor(ScopeNode& scope, Promise* coroutine, const std::source_location& site);
/// The task has no coroutine until its first turn, in which `starter` is polled and must give it one.
void spawn_for_actor(ScopeNode& scope, Wait& starter, const std::source_location& site);

}  // namespace takt::detail
