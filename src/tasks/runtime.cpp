#include "tasks/runtime.hpp"

#include <limits>
#include <string>

#include "takt/containers.hpp"
#include "takt/pool.hpp"
#include "takt/task_handle.hpp"

namespace takt::detail {

constinit thread_local Context* current_context = nullptr;

const void* address_of_thread_state() { return static_cast<const void*>(&current_context); }

Runtime::Runtime(std::size_t memory_limit, int rate)
    : arena(memory_limit),
      state(::new(arena.allocate(sizeof(State))) State{arena, last_watch}),
      frames_per_second(rate) {}

void Runtime::close() noexcept {
  references += own_references - open_bias;
  workspace.reset();
  observers.clear();
  stranded_blocks = state->container_blocks;
  std::destroy_at(std::exchange(state, nullptr));
  if (stranded_blocks == 0) {
    arena.close();
  } else {
    retain();
  }
}

bool Runtime::entered_alone() const noexcept {
  return current_context && current_context->runtime == this && !frozen;
}

void Runtime::retain() noexcept {
  if (entered_alone()) {
    ++own_references;
  } else {
    references.fetch_add(1, std::memory_order_relaxed);
  }
}

void Runtime::release() noexcept {
  if (entered_alone()) {
    --own_references;
  } else if (references.fetch_sub(1, std::memory_order_acq_rel) == 1)
    delete this;
}

WorldRef::WorldRef(Runtime* runtime) noexcept
    : runtime_(runtime), counted_(runtime && !runtime->arena.contains(this)) {
  if (counted_) runtime->retain();
}

void WorldRef::release() noexcept { runtime_->release(); }

void WorldRef::reset(Runtime* runtime) noexcept {
  Runtime* old = counted_ ? runtime_ : nullptr;
  runtime_ = runtime;
  counted_ = runtime && !runtime->arena.contains(this);
  if (counted_) runtime->retain();
  if (old) old->release();
}

Context::Context(ScopeNode& entered, const void* building) noexcept
    : runtime(entered.runtime),
      scope(&entered),
      object(building),
      outer(std::exchange(current_context, this)) {}

Context::Context(TaskRecord& acting) noexcept : Context(*acting.scope) { task = &acting; }

Context::~Context() { current_context = outer; }

ScopeNode& current_node(std::string_view user) {
  if (!current_context)
    fail(std::string{user} +
         " needs a current scope, and there is none here. Use it inside a task or make(). Drawing has none: "
         "it reads what the logic has stored.");
  return scope_of(*current_context);
}

Runtime& runtime_of(ScopeNode& scope) noexcept { return *scope.runtime; }

std::uint64_t next_generation(Runtime& runtime) noexcept { return ++runtime.state->generation; }

void check_thawed(const Runtime& runtime, const char* action) { runtime.check_thawed(action); }

void* allocate(Runtime& runtime, std::size_t size, std::size_t alignment) {
  runtime.check_thawed("Taking memory from the world, as make() and watch() do,");
  return runtime.arena.allocate(size, alignment);
}

void deallocate(Runtime& runtime, void* block, std::size_t size, std::size_t alignment) noexcept {
  runtime.require_thawed("Freeing the world's memory");
  runtime.state->watches.end_within(block, size);
  runtime.arena.deallocate(block, size, alignment);
}

Runtime& runtime_for_container() {
  if (!current_context) {
    fail(
        "A Takt container needs a world, and there is no current scope here. Make it inside a task or "
        "make(), or name the world: takt::vector<int>{world}, takt::string{\"text\", world}.");
  }
  return *current_context->runtime;
}

Runtime& runtime_for_copy(Runtime& original) noexcept {
  return current_context ? *current_context->runtime : original;
}

void* allocate_items(Runtime& runtime, std::size_t count, std::size_t size, std::size_t alignment) {
  if (!runtime.state) fail("This container's world is gone. Copy what must outlive it into a standard one.");
  runtime.check_thawed("Growing or copying a Takt container");
  constexpr auto most = std::numeric_limits<std::size_t>::max();
  void* items = runtime.arena.allocate(count > most / size ? most : count * size, alignment);
  ++runtime.state->container_blocks;
  return items;
}

void deallocate_items(Runtime& runtime, void* items, std::size_t bytes, std::size_t alignment) noexcept {
  if (runtime.state) {
    deallocate(runtime, items, bytes, alignment);
    --runtime.state->container_blocks;
  } else if (--runtime.stranded_blocks == 0) {
    runtime.arena.close();
    runtime.release();
  }
}

}  // namespace takt::detail
