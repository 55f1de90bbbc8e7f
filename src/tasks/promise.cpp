#include "takt/detail/promise.hpp"

#include <cstring>

#include "takt/detail/running.hpp"
#include "tasks/runtime.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {

// A frame ends with a pointer to its world, as a Task that never started may be destroyed anywhere.
constexpr std::size_t trailer_size = sizeof(void*);

void* Promise::operator new(std::size_t size) {  // NOLINT(misc-new-delete-overloads)
  if (!current_context) {
    fail(
        "A task function was called outside any world. Write world.spawn(fn, args...), or co_await it from "
        "another task.");
  }
  Runtime* runtime = current_context->runtime;
  runtime->check_thawed("Calling a task function");
  auto* frame = static_cast<std::byte*>(runtime->arena.allocate(size + trailer_size));
  std::memcpy(frame + size, static_cast<void*>(&runtime), trailer_size);
  return frame;
}

void Promise::operator delete(void* frame, std::size_t size) noexcept {
  Runtime* runtime = nullptr;
  std::memcpy(static_cast<void*>(&runtime), static_cast<std::byte*>(frame) + size, trailer_size);
  deallocate(*runtime, frame, size + trailer_size, Arena::grain);
}

// NOLINTNEXTLINE(readability-make-member-function-const)
void Promise::unhandled_exception() noexcept {
  Turn& turn = running_runtime().turn;
  note_exception(turn);
  const Bookkeeping bookkeeping;
  turn.trace.push_back(where);
}

void rethrow_failure() { std::rethrow_exception(running_runtime().turn.exception); }

}  // namespace takt::detail
