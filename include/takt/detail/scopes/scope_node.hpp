#pragma once

#include <cstdint>
#include <string_view>

#include "takt/containers.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/scheduler/clock.hpp"
#include "takt/detail/scheduler/pause_log.hpp"
#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/scopes/owner.hpp"

namespace takt {
class PauseToken;
}

namespace takt::detail {

class Member;

/// What only some scopes have. It is linked while the scope's pause or speed is about to change.
struct ScopeDetails : Link<ScopeDetails> {
  explicit ScopeDetails(ScopeNode& of) noexcept : scope(of) {}

  ScopeNode& scope;
  double own_speed = 1;
  List<PauseToken> pauses;
  List<Listener> joiners;
  string name;
  PauseLog pause_log;
  bool is_scene = false;
};

/// The state of a `Scope`, and its only member. It is linked among its parent's children.
/// Each actor has one, so it is kept small.
struct ScopeNode : Owner, Link<ScopeNode> {
  ScopeNode() noexcept : Owner(Kind::scope) {}

  Runtime* runtime = nullptr;  // null once the world is gone
  ScopeNode* parent = nullptr;
  Box<ScopeDetails>* details = nullptr;
  Clock clock;
  std::uint64_t random = 0;
  std::uint32_t task_count = 0;
  std::uint32_t closing : 31 = 0;  // cancellations under way, here and above. Meanwhile nothing is spawned
  std::uint32_t emptied : 1 = 0;   // a scope above is being destroyed, and has ended all tasks below it

  List<ScopeNode> children;
  List<TaskRecord> tasks;
  List<Member> members;
  List<Object> objects;
};

inline Scope& scope_at(ScopeNode& node) noexcept { return *reinterpret_cast<Scope*>(&node); }

/// Empty unless `Scope::set_name` gave it one.
inline std::string_view name_of(const ScopeNode& scope) noexcept {
  return scope.details ? std::string_view{scope.details->value.name} : std::string_view{};
}

}  // namespace takt::detail
