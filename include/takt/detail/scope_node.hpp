#pragma once

#include <cstddef>
#include <cstdint>

#include "takt/containers.hpp"
#include "takt/detail/clock.hpp"
#include "takt/detail/context.hpp"
#include "takt/detail/list.hpp"
#include "takt/detail/wait.hpp"

namespace takt {
class PauseToken;
}

namespace takt::detail {

class Member;
struct Retimed;

/// The state of a `Scope`. It is linked among its parent's children, and among the scopes whose pause or
/// speed changes before the next frame.
struct ScopeNode : Link<ScopeNode>, Link<Retimed> {
  Runtime* runtime = nullptr;  // null once the world is gone
  Scope* self = nullptr;
  ScopeNode* parent = nullptr;
  Owned<Box<string>> name;
  Clock clock;
  double own_speed = 1;
  std::uint64_t random = 0;
  std::size_t task_count = 0;

  // The task that constructed this scope outside `make`, and so most likely holds it as a local.
  TaskRecord* holder = nullptr;
  std::uint64_t holder_serial = 0;

  List<ScopeNode> children;
  List<TaskRecord> tasks;
  List<Member> members;
  List<Object> objects;
  List<PauseToken> pauses;
  List<Listener> joiners;
};

}  // namespace takt::detail
