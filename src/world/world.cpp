#include "takt/world.hpp"

#include <string>

#include "exceptions.hpp"
#include "tasks/phase_runner.hpp"
#include "tasks/runtime.hpp"
#include "tasks/scope_tree.hpp"
#include "world/entered.hpp"

namespace takt {
namespace {

detail::Runtime* new_runtime(const WorldOptions& options) {
  if (options.frames_per_second < 1) detail::fail("WorldOptions::frames_per_second must be 1 or more.");
  return new detail::Runtime{options.memory_limit, options.frames_per_second};
}

}  // namespace

World::World(const WorldOptions& options) : runtime_(new_runtime(options)), seed_(options.seed) {
  detail::Runtime& runtime = *runtime_.get();
  root_ = ::new (runtime.arena.allocate(sizeof(Scope))) Scope{runtime, options.seed};
  runtime.root = &root_->node_;
  runtime.executor = options.executor;
}

World::~World() {
  if (is_entered(*runtime_.get()))
    detail::fatal("A World was destroyed by its own code. Set a flag, and destroy it after step() returns.");
  std::destroy_at(root_);
  runtime_.get()->close();
}

void World::step() {
  detail::Runtime& runtime = *runtime_.get();
  if (is_entered(runtime)) {
    detail::fail(
        "step() was called during a step, a make() or a cancellation of the same world. In a task, "
        "write co_await takt::next_frame().");
  }
  run_frame(runtime);
  if (runtime.failures.empty()) return;

  Fault fault{std::exchange(runtime.failures, {})};
  if (!fault_handler_) detail::raise(std::move(fault));
  const auto handler = fault_handler_;  // it may replace itself
  handler(fault);
}

std::int64_t World::frame() const noexcept { return runtime_.get()->state->frame; }

int World::frames_per_second() const noexcept { return runtime_.get()->frames_per_second; }

}  // namespace takt
