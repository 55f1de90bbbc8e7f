#include <algorithm>
#include <variant>

#include "scopes/rules_outside.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/inspect.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

template <class View, class Item>
std::vector<View> oldest_first(const detail::List<Item>& items) {
  std::vector<View> views;
  for (Item& item : items) views.emplace_back(item);
  std::ranges::reverse(views);
  return views;
}

}  // namespace

std::vector<Await> LineView::awaits() const {
  detail::FunctionNames& names = task_->scope->runtime->function_names;
  std::vector<Await> awaits;
  for (const detail::Promise* promise = top_; promise; promise = promise->caller)
    awaits.push_back({names.of(promise->where), promise->where});
  return awaits;
}

std::vector<LineView> LineView::branches() const {
  std::vector<LineView> views;
  if (!wait_) return views;
  while (const detail::Wait* part = wait_->part(views.size())) views.push_back({*task_, nullptr, part});
  if (!wait_->is_fork) return views;
  for (const detail::Line& branch : static_cast<const detail::Fork*>(wait_)->branches)
    views.push_back({*task_, branch.top, branch.wait});
  return views;
}

bool LineView::ended() const noexcept { return !top_ && !wait_; }

std::uint64_t TaskView::id() const noexcept { return task_->serial; }
std::string_view TaskView::name() const { return detail::name_view_of(*task_); }
Phase TaskView::phase() const noexcept { return task_->phase; }
std::source_location TaskView::spawned_at() const noexcept { return task_->site; }
ScopeView TaskView::scope() const noexcept { return ScopeView{*task_->scope}; }
LineView TaskView::line() const noexcept { return {*task_, task_->top, task_->wait}; }

std::uint64_t ScopeView::id() const noexcept { return reinterpret_cast<std::uintptr_t>(scope_); }

std::string_view ScopeView::name() const noexcept {
  if (const std::string_view given = name_of(*scope_); !given.empty()) return given;
  return scope_->parent ? "scope" : "world";
}

bool ScopeView::paused() const noexcept { return scope_->clock.paused(); }
double ScopeView::speed() const noexcept { return scope_->clock.speed(); }
std::int64_t ScopeView::frame() const noexcept {
  return scope_->clock.frame(scope_->runtime->state->scheduler.frame());
}

std::optional<ScopeView> ScopeView::parent() const noexcept {
  if (!scope_->parent) return std::nullopt;
  return ScopeView{*scope_->parent};
}

std::optional<TaskView> ScopeView::holder() const noexcept {
  const detail::Owner* holder = scope_->holder();
  if (!holder || holder->kind() != detail::Owner::Kind::task) return std::nullopt;
  return TaskView{static_cast<const detail::TaskExtras*>(holder)->task};
}

std::vector<ScopeView> ScopeView::children() const { return oldest_first<ScopeView>(scope_->children); }
std::vector<TaskView> ScopeView::tasks() const { return oldest_first<TaskView>(scope_->tasks); }
std::size_t ScopeView::task_count() const noexcept { return scope_->task_count; }

std::uint64_t WatchView::id() const noexcept { return watch_->id; }
std::string_view WatchView::name() const noexcept { return watch_->name; }
Reading::Value WatchView::value() const {
  const detail::Runtime* world = detail::host_of(reinterpret_cast<std::uintptr_t>(watch_));
  const detail::RulesOutside in_watch{world ? world->state->rules : WorldOptions{}.rules};
  return watch_->read();
}

WatchView::Kind WatchView::kind() const {
  if (watch_->reader.is_pulse) return Kind::pulse;
  const Reading::Value now = value();
  if (std::holds_alternative<bool>(now)) return Kind::boolean;
  return std::holds_alternative<double>(now) ? Kind::real : Kind::integer;
}

WorldView::WorldView(const World& world) : runtime_(&detail::runtime_of(world)) {}

std::int64_t WorldView::frame() const noexcept { return runtime_->state->scheduler.frame(); }
ScopeView WorldView::root() const noexcept { return ScopeView{*runtime_->root}; }

MemoryUse WorldView::memory() const noexcept {
  const detail::Arena& arena = runtime_->arena;
  std::size_t live = arena.live();
  for_each_block(arena, runtime_->state->heap, [&](const detail::HeapBlock& block) {
    if (block.kind == detail::HeapBlock::Kind::freed) live -= detail::Arena::block_size(block.length());
  });
  return {.live = live, .used = arena.used(), .committed = arena.committed(), .limit = arena.limit()};
}

std::vector<TaskView> WorldView::tasks() const {
  std::vector<TaskView> views;
  views.reserve(task_count());
  for (const detail::RunQueue& queue : runtime_->state->scheduler.queues()) {
    for (std::size_t place = 0; place < queue.size(); ++place)
      if (auto* task = static_cast<detail::TaskRecord*>(queue.task_at(place))) views.emplace_back(*task);
  }
  return views;
}

std::size_t WorldView::task_count() const noexcept {
  std::size_t count = 0;
  for (const detail::RunQueue& queue : runtime_->state->scheduler.queues()) count += queue.task_count();
  return count;
}

std::optional<TaskView> WorldView::find(const TaskHandle& handle) const noexcept {
  detail::TaskRecord* task = handle.world_.get() == runtime_ ? handle.find() : nullptr;
  if (!task) return std::nullopt;
  return TaskView{*task};
}

std::vector<WatchView> WorldView::watches() const {
  std::vector<WatchView> views;
  for (const detail::WatchEntry& watch : runtime_->state->watches) views.push_back(WatchView{watch});
  return views;
}

std::uint64_t WorldView::watch_revision() const noexcept { return runtime_->state->watches.revision(); }

}  // namespace takt
