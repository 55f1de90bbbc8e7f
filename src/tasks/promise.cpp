#include "takt/detail/tasks/promise.hpp"

#include "takt/task.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

namespace {

[[noreturn, gnu::noinline]] void refuse_call() {
  if (current_context) check_writable(running_runtime(), "Calling a task function, as spawn() does,");
  fail(
      "A task function was called outside any world. Write world.spawn(fn, args...), or co_await it from "
      "another task.");
}

[[noreturn, gnu::noinline]] void refuse_start(const Promise* promise) {
  fail(promise ? "This Task was made in another world. Call its function here."
               : "This Task has already been awaited or moved from. Call its function again.");
}

}  // namespace

void* new_frame(std::size_t size) {
  if (!current_context || running_runtime().frozen) [[unlikely]]
    refuse_call();
  return running_runtime().arena.allocate(size);
}

// Whoever destroys a coroutine has entered its world.
void delete_frame(void* frame, std::size_t size) noexcept {
  Runtime& runtime = running_runtime();
  if (runtime.frozen || runtime.state->watches.may_end_within(frame, size)) [[unlikely]]
    return deallocate(runtime, frame, size, Arena::grain);
  runtime.arena.deallocate(frame, size);
}

void* new_wide_frame(std::size_t size, std::size_t alignment) {
  if (!current_context || running_runtime().frozen) refuse_call();
  return running_runtime().arena.allocate(size, alignment);
}

void delete_wide_frame(void* frame, std::size_t size, std::size_t alignment) noexcept {
  deallocate(running_runtime(), frame, size, alignment);
}

void CoroutineDeleter::operator()(Promise* promise) const noexcept {
  if (current_runtime() == promise->home) return promise->coroutine().destroy();
  const Context context{*promise->home->root};
  promise->coroutine().destroy();
}

void check_startable(const Promise* promise) {
  if (!promise || promise->home != current_runtime()) [[unlikely]]
    refuse_start(promise);
}

// NOLINTNEXTLINE(readability-make-member-function-const)
void Promise::unhandled_exception() noexcept {
  Unwinding& unwinding = running_runtime().turn.unwinding();
  unwinding.note_current();
  unwinding.note_left(where);
}

Runtime* current_runtime() noexcept { return current_context ? current_context->runtime : nullptr; }

void hand_over(Wait& wait) noexcept {
  Runtime& runtime = running_runtime();
  runtime.turn.awaited = &wait;
  runtime.turn.disturb();
}

void note_return() noexcept { running_runtime().turn.disturb(); }

void rethrow_failure() {
  TurnState& turn = running_runtime().turn;
  if (turn.is_throwing()) [[unlikely]]
    turn.unwinding().rethrow();
}

}  // namespace takt::detail
