#pragma once

#include <cstddef>
#include <cstdint>

#include "takt/containers.hpp"
#include "takt/detail/box.hpp"
#include "takt/detail/clock.hpp"
#include "takt/detail/list.hpp"
#include "takt/detail/owner.hpp"
#include "takt/detail/wait.hpp"

namespace takt {
class PauseToken;
}

namespace takt::detail {

class Member;
struct Retimed;

/// The state of a `Scope`. It is linked among its parent's children, and among the scopes whose pause or
/// speed changes before the next frame.
struct ScopeNode : Owner, Link<ScopeNode>, Link<Retimed> {
  ScopeNode() noexcept : Owner(Kind::scope) {}

  Runtime* runtime = nullptr;  // null once the world is gone
  Scope* self = nullptr;
  ScopeNode* parent = nullptr;
  Owned<Box<string>> name;
  Clock clock;
  double own_speed = 1;
  std::uint64_t random = 0;
  std::uint32_t task_count = 0;
  std::uint32_t closing : 31 = 0;  // cancellations under way, here and above. Meanwhile nothing is spawned
  std::uint32_t emptied : 1 = 0;   // a scope above is being destroyed, and has ended all tasks below it

  List<ScopeNode> children;
  List<TaskRecord> tasks;
  List<Member> members;
  List<Object> objects;
  List<PauseToken> pauses;
  List<Listener> joiners;
};

}  // namespace takt::detail
