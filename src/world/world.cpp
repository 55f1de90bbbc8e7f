#include "takt/world.hpp"

#include "base/exceptions.hpp"
#include "tasks/phase_runner.hpp"
#include "tasks/runtime.hpp"
#include "world/step.hpp"

namespace takt {
namespace {

std::shared_ptr<detail::Runtime> new_runtime(const WorldOptions& options) {
  if (options.frames_per_second < 1) detail::fail("WorldOptions::frames_per_second must be 1 or more.");
  if (options.rules < Rules::version_1 || options.rules > WorldOptions{}.rules)
    detail::fail("WorldOptions::rules names rules that Takt does not have. Give it a value of takt::Rules.");
  const detail::Bookkeeping bookkeeping;  // another world's logic may make this one, to look ahead
  auto runtime = std::make_shared<detail::Runtime>(options.memory_limit, options.frames_per_second,
                                                   options.seed, options.executor);
  runtime->state->rules = options.rules;
  return runtime;
}

}  // namespace

detail::Runtime& detail::runtime_of(const World& world) noexcept { return *world.runtime_; }

void detail::run_step(World& world) {
  Runtime& runtime = runtime_of(world);
  if (is_entered(runtime)) {
    fail(
        "step() was called during a step, a make() or a cancellation of the same world. In a task, "
        "write co_await takt::next_frame().");
  }
  runtime.heap.collect();
  run_frame(runtime);
}

void detail::report_failures(World& world) {
  FailureLog& failures = runtime_of(world).failures;
  if (!failures.empty()) report(world, failures.take_fault(runtime_of(world)));
}

void detail::report(World& world, const Fault& fault) {
  const auto handler = world.on_fault({});  // a copy, as it may replace itself
  world.on_fault(handler);
  handler ? handler(fault) : raise(fault);
}

World::World(const WorldOptions& options) : runtime_(new_runtime(options)) {
  root_ = ::new (runtime_->arena.allocate(sizeof(Scope))) Scope{*runtime_, options.seed};
  runtime_->root = &root_->node_;
  runtime_->heap.start(options.heap_rewinds);
}

World::~World() {
  if (is_entered(*runtime_))
    detail::fatal("A World was destroyed by its own code. Set a flag, and destroy it after step() returns.");
  runtime_->state->teardown.settle(*runtime_);
  std::destroy_at(root_);
  runtime_->close(runtime_);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): one that `Game::start` has made would rewind
std::function<void(const Fault&)> World::on_fault(std::function<void(const Fault&)> handler) {
  const detail::Bookkeeping bookkeeping;
  if (detail::current_context) return std::exchange(fault_handler_, handler);
  return std::exchange(fault_handler_, std::move(handler));
}

void World::step() {
  if (runtime_->in_simulation && !is_entered(*runtime_))
    detail::fail(
        "This world is a Simulation's, and would get no input and switch no scene. Call Simulation::step().");
  detail::run_step(*this);
  detail::report_failures(*this);
}

std::int64_t World::frame() const noexcept { return runtime_->state->scheduler.frame(); }

std::uint64_t World::seed() const noexcept { return runtime_->seed; }

Rules World::rules() const noexcept { return runtime_->state->rules; }

int World::frames_per_second() const noexcept { return runtime_->frames_per_second; }

}  // namespace takt
