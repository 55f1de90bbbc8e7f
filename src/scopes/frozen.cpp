#include "takt/detail/scopes/frozen.hpp"

#include <string>

#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

std::string frozen_message(const char* action) {
  return std::string{action} +
         " is not allowed inside a parallel system, as other threads are reading the world. Queue it as an "
         "action that runs after the systems, or do it in a task.";
}

[[noreturn, gnu::noinline]] void fail_frozen(const char* action) { fail(frozen_message(action)); }

[[noreturn, gnu::noinline]] void fatal_frozen(const char* action) noexcept { fatal(frozen_message(action)); }

}  // namespace

Frozen::Frozen(ScopeNode& scope) noexcept : context_(scope), outermost_(!scope.runtime->frozen) {
  if (!outermost_) return;
  scope.runtime->frozen = true;
  scope.runtime->arena.serves_heap = false;
}

Frozen::~Frozen() {
  if (!outermost_) return;
  Runtime& runtime = *context_.runtime;
  runtime.frozen = false;
  runtime.arena.serves_heap = runtime.heap.mode() == WorldHeap::Mode::rewinds;
}

void check_writable(const Runtime& runtime, const char* action) {
  if (runtime.frozen) [[unlikely]]
    fail_frozen(action);
}

void require_writable(const Runtime& runtime, const char* action) noexcept {
  if (runtime.frozen) [[unlikely]]
    fatal_frozen(action);
}

}  // namespace takt::detail
