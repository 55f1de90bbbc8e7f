#include "tasks/runtime.hpp"

#include <memory>
#include <string>

#include "takt/pool.hpp"

namespace takt::detail {

constinit thread_local Context* current_context = nullptr;

const void* address_of_thread_state() { return static_cast<const void*>(&current_context); }

Runtime::Runtime(std::size_t memory_limit, int rate, std::uint64_t first_seed, Executor* threads)
    : arena(memory_limit),
      state(::new(arena.allocate(sizeof(State))) State{arena, listing}),
      frames_per_second(rate),
      seed(first_seed),
      executor(threads),
      source{reinterpret_cast<std::uintptr_t>(arena.base()), arena.reserved(), this} {}

void Runtime::close(const std::shared_ptr<Runtime>& self) noexcept {
  layers = {};
  probes.clear();
  listing.close();
  state->layers.destroy(*this);
  arena.serves_heap = false;
  heap.outlive(self);
  std::destroy_at(std::exchange(state, nullptr));
  loans.outlive(self);
}

Context::Context(ScopeNode& entered) noexcept
    : runtime(entered.runtime), scope(&entered), outer(std::exchange(current_context, this)) {}

Context::Context(ScopeNode& entered, const char* doing, const void* building, Owner* in_pool) noexcept
    : runtime(entered.runtime),
      scope(&entered),
      object(building),
      pool(in_pool),
      label(doing),
      outer(std::exchange(current_context, this)) {}

Context::Context(TaskRecord& acting) noexcept : Context(*acting.scope) { task = &acting; }

Context::~Context() { current_context = outer; }

Building::Building(const void* object) noexcept
    : context_(current_context), outer_(context_ ? std::exchange(context_->object, object) : nullptr) {}

Building::~Building() {
  if (context_) context_->object = outer_;
}

bool is_entered(const Runtime& runtime) noexcept {
  if (runtime.frozen || runtime.state->teardown.pins()) return true;
  for (const Context* context = current_context; context; context = context->outer)
    if (context->runtime == &runtime) return true;
  return false;
}

ScopeNode& current_node(std::string_view user) {
  if (!current_context)
    fail(std::string{user} +
         " needs a current scope, and there is none here. Use it inside a task or make(). Drawing has none: "
         "it reads what the logic has stored.");
  return scope_of(*current_context);
}

Runtime& runtime_of(ScopeNode& scope) noexcept { return *scope.runtime; }

bool running_task_is_cancelled() noexcept {
  const TaskRecord& task = *current_context->task;
  return task.cancelled || task.ending;
}

Owner* constructing_owner(Runtime& runtime) {
  const Context* context = current_context;
  if (!context || context->runtime != &runtime) return nullptr;
  if (context->task) return &extras_of(*context->task);
  return context->pool ? context->pool : context->scope;
}

void place_in_tree(Runtime& runtime, Owner& owner) {
  Owner* holder = constructing_owner(runtime);
  owner.join_tree(holder, runtime.listing.next_serial());
}

std::uint64_t next_generation(Runtime& runtime) noexcept { return runtime.state->members.next_generation(); }

void* allocate(Runtime& runtime, std::size_t size, std::size_t alignment) {
  check_writable(runtime, "Taking memory from the world, as make() and watch() do,");
  return runtime.arena.allocate(size, alignment);
}

[[gnu::noinline]] void deallocate(Runtime& runtime, void* block, std::size_t size,
                                  std::size_t alignment) noexcept {
  require_writable(runtime, "Freeing the world's memory");
  runtime.state->watches.end_within(block, size);
  runtime.arena.deallocate(block, size, alignment);
}

}  // namespace takt::detail
