#include "takt/detail/promise.hpp"

#include "takt/task.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

void* Promise::operator new(std::size_t size) {  // NOLINT(misc-new-delete-overloads)
  if (!current_context) {
    fail(
        "A task function was called outside any world. Write world.spawn(fn, args...), or co_await it from "
        "another task.");
  }
  Runtime* runtime = current_context->runtime;
  check_writable(*runtime, "Calling a task function");
  return runtime->arena.allocate(size);
}

// Whoever destroys a coroutine has entered its world.
void Promise::operator delete(void* frame, std::size_t size) noexcept {
  deallocate(running_runtime(), frame, size, Arena::grain);
}

void CoroutineDeleter::operator()(Promise* promise) const noexcept {
  if (current_runtime() == promise->home) return promise->coroutine().destroy();
  const Context context{*promise->home->root};
  promise->coroutine().destroy();
}

void check_startable(const Promise* promise) {
  if (!promise) fail("This Task has already been awaited or moved from. Call its function again.");
  if (promise->home != current_runtime())
    fail("This Task was made in another world. Call its function here.");
}

// NOLINTNEXTLINE(readability-make-member-function-const)
void Promise::unhandled_exception() noexcept {
  Unwinding& unwinding = running_runtime().turn.unwinding;
  unwinding.note_current();
  unwinding.note_left(where);
}

Runtime* current_runtime() noexcept { return current_context ? current_context->runtime : nullptr; }

void hand_over(Wait& wait) noexcept {
  Runtime& runtime = running_runtime();
  runtime.turn.awaited = &wait;
  runtime.turn.disturbed = true;
}

void rethrow_failure() {
  Unwinding& unwinding = running_runtime().turn.unwinding;
  if (unwinding.active()) unwinding.rethrow();
}

}  // namespace takt::detail
