#include "takt/scope.hpp"

#include <cmath>

#include "scheduler/bitmap.hpp"
#include "takt/detail/mix.hpp"
#include "tasks/lifetime.hpp"
#include "tasks/runtime.hpp"
#include "tasks/scope_tree.hpp"

namespace takt {
namespace detail {
namespace {

ScopeNode& implicit_parent() {
  if (!current_context) {
    fail(
        "A Scope needs a parent, and there is no current scope here. Make it inside a task or make(), or "
        "name the parent: takt::Scope{world}.");
  }
  return scope_of(*current_context);
}

std::uint64_t seed_for_child(ScopeNode& parent) {
  parent.runtime->check_thawed("Making a Scope");
  return split_mix(parent.random);
}

void request_retime(ScopeNode& scope) noexcept { scope.runtime->state->retimed_scopes.push(scope); }

void retime(ScopeNode& scope) noexcept {
  State& state = *scope.runtime->state;
  static_cast<Link<Retimed>&>(scope).unlink();

  const bool paused = !scope.pauses.empty() || (scope.parent && scope.parent->clock.paused());
  if (paused != scope.clock.paused()) {
    scope.clock.set_paused(state.frame, paused);
    // Timers stay in the wheel. After a pause they fire early, and their waits set them again.
    for (TaskRecord& task : scope.tasks) {
      const bool wants_turn = task.held || bitmap::clear(state.queue_of(task).ready(), task.place);
      task.held = false;
      if (wants_turn) wake(task);
    }
  }

  const double speed = scope.own_speed * (scope.parent ? scope.parent->clock.speed() : 1);
  if (speed != scope.clock.speed()) {
    scope.clock.set_speed(state.frame, speed);
    for (TaskRecord& task : scope.tasks) {
      task.retimed = true;
      wake(task);
    }
  }
}

// Cancels, and destroys what the scope made.
void empty_out(ScopeNode& scope) noexcept {
  Runtime& runtime = *scope.runtime;
  if (cancel_tasks(scope)) {
    const Context context{scope};
    while (Object* object = scope.objects.pop()) object->destroy(runtime);
    return;
  }
  // A task in here is still running, so the objects must wait for it, in their order.
  List<Object> reversed;
  while (Object* object = scope.objects.pop()) reversed.push(*object);
  while (Object* object = reversed.pop()) runtime.doomed_objects.push(*object);
}

// Hands all that outlives the scope to its parent, and takes it out of the world.
void dissolve(ScopeNode& scope) noexcept {
  Runtime& runtime = *scope.runtime;
  ScopeNode* parent = scope.parent;
  while (PauseToken* pause = scope.pauses.front()) pause->release();
  while (Member* member = scope.members.front()) member->move_to(parent);
  while (ScopeNode* child = scope.children.front()) {
    child->parent = parent;
    parent->children.push(*child);
    request_retime(*child);
  }
  while (TaskRecord* task = scope.tasks.front()) {
    task->scope = parent;
    parent->tasks.push(*task);
    ++parent->task_count;
  }
  scope.task_count = 0;
  Listener::release_all(scope.joiners);

  for (Closing* closing = runtime.closing; closing; closing = closing->outer)
    if (closing->scope == &scope) closing->scope = nullptr;
  runtime.state->watches.end_within(scope.self, sizeof(Scope));
  runtime.count_outsider(runtime.outsiders.scopes, scope.self, -1);
  static_cast<Link<ScopeNode>&>(scope).unlink();
  static_cast<Link<Retimed>&>(scope).unlink();
  scope.name.reset();
  scope.runtime = nullptr;
  scope.parent = nullptr;
}

// What is left under the root lies outside the arena and outlives the world, so it must let go of the arena.
void abandon_outsiders(ScopeNode& root) noexcept {
  const Context context{root};
  List<Member> abandoned;
  for (;;) {
    if (Member* member = root.members.front()) {
      abandoned.push(*member);
      member->abandon();
    } else if (ScopeNode* child = root.children.front()) {
      empty_out(*child);
      dissolve(*child);
    } else {
      break;
    }
  }
  while (Member* member = abandoned.front()) member->move_to(nullptr);
}

}  // namespace

void retime_scopes(Runtime& runtime) noexcept {
  while (ScopeNode* scope = runtime.state->retimed_scopes.front()) {
    // A parent that changes too goes first, so that no clock takes a value only in passing.
    for (ScopeNode* above = scope->parent; above; above = above->parent)
      if (static_cast<Link<Retimed>*>(above)->linked()) scope = above;
    for_each_scope_downwards(*scope, retime);
  }
}

ScopeNode& node_of(Scope& scope) {
  if (!scope.node_.runtime)
    fail("This scope's world is gone. Destroy the scope, and make one in a live world.");
  return scope.node_;
}

void adopt(ScopeNode& scope, Owned<> object) noexcept { scope.objects.push(*object.release()); }

Poll Join::poll(Line& line) {
  if (!listener_.linked() || scope_->task_count == 0) return listener_.done_if(true, line);
  if (scope_ == current_context->task->scope)
    fail("A task cannot join the scope that it lives in. Spawn the others into a Scope of their own.");
  if (scope_->runtime != &running_runtime())
    fail("This scope is of another world. Poll it with until() and size() instead.");
  return listener_.done_if(false, line);
}

Awaited Join::describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept {
  return listener_.linked() ? Awaited{Awaited::Kind::scope, scope_} : Awaited{};
}

}  // namespace detail

Scope::Scope() : Scope(detail::implicit_parent()) {}

Scope::Scope(Scope& parent) : Scope(detail::node_of(parent)) {}

Scope::Scope(detail::ScopeNode& parent) : Scope(*parent.runtime, detail::seed_for_child(parent)) {
  const detail::Runtime& runtime = *parent.runtime;
  node_.parent = &parent;
  parent.children.push(node_);
  // A scope made in the middle of a frame counts that frame as its first.
  const bool paused = parent.clock.paused();
  node_.clock = {runtime.state->frame - (runtime.in_frame && !paused ? 1 : 0), paused, parent.clock.speed()};

  if (const detail::Context* context = detail::current_context; context && context->task) {
    if (context->runtime != &runtime) return;
    node_.holder = context->task;
    node_.holder_serial = context->task->serial;
    context->task->holds_scope = true;
  }
}

Scope::Scope(detail::Runtime& runtime, std::uint64_t seed) noexcept {
  node_.runtime = &runtime;
  node_.self = this;
  node_.random = seed;
  runtime.count_outsider(runtime.outsiders.scopes, this, +1);
}

Scope::~Scope() {
  if (!node_.runtime) return;
  node_.runtime->require_thawed("Destroying a Scope");
  const detail::Closing closing{node_};
  detail::empty_out(node_);
  if (!node_.parent) detail::abandon_outsiders(node_);
  detail::dissolve(node_);
}

void Scope::cancel() {
  if (!node_.runtime) return;
  node_.runtime->check_thawed("Cancelling a scope");
  detail::cancel_tasks(node_);
}

PauseToken Scope::pause() {
  detail::node_of(*this).runtime->check_thawed("Pausing a scope");
  return PauseToken{node_};
}

void Scope::set_speed(double factor) {
  if (std::isnan(factor) || factor < 0 || factor > 1e6)
    detail::fail("set_speed takes a factor from 0 to 1,000,000. To go backwards, restore a snapshot.");
  detail::node_of(*this).runtime->check_thawed("Setting a scope's speed");
  node_.own_speed = factor;
  detail::request_retime(node_);
}

void Scope::set_name(std::string_view name) {
  detail::node_of(*this).runtime->check_thawed("Naming a scope");
  node_.name = name.empty() ? nullptr : detail::Box<string>::make(node_, name);
}

Scope& current_scope() { return *detail::current_node("takt::current_scope()").self; }

PauseToken::PauseToken(PauseToken&& other) noexcept {
  hold(other.scope_);
  other.drop();
}

PauseToken& PauseToken::operator=(PauseToken&& other) noexcept {
  if (this == &other) return *this;
  drop();
  hold(other.scope_);
  other.drop();
  return *this;
}

void PauseToken::hold(detail::ScopeNode* scope) noexcept {
  if (!scope) return;
  scope->runtime->require_thawed("Moving a pause token");
  scope_ = scope;
  scope->pauses.push(*this);
  scope->runtime->count_outsider(scope->runtime->outsiders.pauses, this, +1);
  detail::request_retime(*scope);
}

void PauseToken::release() {
  if (scope_) scope_->runtime->check_thawed("Ending a pause");
  drop();
}

void PauseToken::drop() noexcept {
  if (!scope_) return;
  scope_->runtime->require_thawed("Destroying a pause token");
  unlink();
  scope_->runtime->count_outsider(scope_->runtime->outsiders.pauses, this, -1);
  detail::request_retime(*std::exchange(scope_, nullptr));
}

}  // namespace takt
