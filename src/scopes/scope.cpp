#include "takt/scope.hpp"

#include <cmath>

#include "takt/detail/base/mix.hpp"
#include "tasks/runtime.hpp"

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

// Makes them on first use.
ScopeDetails& details_of(ScopeNode& scope) {
  if (!scope.details) scope.details = Box<ScopeDetails>::make(scope, scope).release();
  return scope.details->value;
}

void request_retime(ScopeNode& scope) noexcept {
  scope.runtime->state->retiming.request(scope.details->value);
}

}  // namespace

ScopeNode& node_of(Scope& scope) {
  if (!scope.node_.runtime)
    fail("This scope's world is gone. Destroy the scope, and make one in a live world.");
  return scope.node_;
}

void adopt(ScopeNode& scope, Owned<> object) noexcept { scope.objects.push(*object.release()); }

Join::Join(ScopeNode& scope)
    : scope_(&scope), listener_(scope.runtime ? Listener{details_of(scope).joiners} : Listener{}) {}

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

Scope::Scope() : Scope(detail::implicit_parent(), nullptr) {}

Scope::Scope(RandomStream stream) : Scope(detail::implicit_parent(), &stream) {}

Scope::Scope(Scope& parent) : Scope(detail::node_of(parent), nullptr) {}

Scope::Scope(Scope& parent, RandomStream stream) : Scope(detail::node_of(parent), &stream) {}

Scope::Scope(detail::ScopeNode& parent, const RandomStream* stream) {
  detail::Runtime& runtime = *parent.runtime;
  check_writable(runtime, "Making a Scope");
  detail::Owner* holder = constructing_owner(runtime);  // the one step that can fail
  enter(runtime, holder == &parent ? nullptr : holder,
        stream ? detail::mixed(detail::mixed(0, runtime.seed), stream->number)
               : detail::split_mix(parent.random));

  node_.parent = &parent;
  node_.closing = parent.closing;
  node_.emptied = parent.emptied;
  parent.children.push(node_);
  // A scope made in the middle of a frame counts that frame as its first.
  const detail::Scheduler& scheduler = runtime.state->scheduler;
  const bool paused = parent.clock.paused();
  node_.clock = {scheduler.frame() - (scheduler.in_frame() && !paused ? 1 : 0), paused, parent.clock.speed()};
}

void Scope::enter(detail::Runtime& runtime, detail::Owner* holder, std::uint64_t seed) noexcept {
  node_.join_tree(holder, runtime.listing.next_serial());
  node_.runtime = &runtime;
  node_.random = seed;
  runtime.outsiders.count(detail::Outsiders::Kind::scope, this, +1);
}

Scope::~Scope() {
  if (!node_.runtime) return;
  require_writable(*node_.runtime, "Destroying a Scope");
  node_.runtime->state->teardown.destroy(node_);
}

void Scope::cancel() {
  if (!node_.runtime) return;
  check_writable(*node_.runtime, "Cancelling a scope");
  node_.runtime->state->teardown.cancel(node_);
}

PauseToken Scope::pause() {
  check_writable(*detail::node_of(*this).runtime, "Pausing a scope");
  detail::details_of(node_);
  return PauseToken{node_};
}

void Scope::set_speed(double factor) {
  if (std::isnan(factor) || factor < 0 || factor > 1e6)
    detail::fail("set_speed takes a factor from 0 to 1,000,000. To go backwards, restore a snapshot.");
  check_writable(*detail::node_of(*this).runtime, "Setting a scope's speed");
  detail::details_of(node_).own_speed = factor;
  detail::request_retime(node_);
}

void Scope::set_name(std::string_view name) {
  check_writable(*detail::node_of(*this).runtime, "Naming a scope");
  detail::details_of(node_).name = name;
}

Scope& current_scope() { return scope_at(detail::current_node("takt::current_scope()")); }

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
  require_writable(*scope->runtime, "Moving a pause token");
  scope_ = scope;
  scope->details->value.pauses.push(*this);
  scope->runtime->outsiders.count(detail::Outsiders::Kind::pause, this, +1);
  detail::request_retime(*scope);
}

void PauseToken::release() {
  if (scope_) check_writable(*scope_->runtime, "Ending a pause");
  drop();
}

void PauseToken::drop() noexcept {
  if (!scope_) return;
  require_writable(*scope_->runtime, "Destroying a pause token");
  unlink();
  scope_->runtime->outsiders.count(detail::Outsiders::Kind::pause, this, -1);
  detail::request_retime(*std::exchange(scope_, nullptr));
}

}  // namespace takt
