#include "takt/detail/signals/member.hpp"

#include <array>
#include <utility>

#include "base/invariant.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

ScopeNode& home_for(Scope* scope) {
  if (scope) return node_of(*scope);
  if (!current_context) {
    fail(
        "A signal or pool needs a scope, and there is no current scope here. Make it inside a task or "
        "world.make<T>(), or name the scope: takt::Pulse{world}.");
  }
  return scope_of(*current_context);
}

}  // namespace

Member::Member(Scope* scope, Kind kind) : kind_(kind) {
  ScopeNode& home = home_for(scope);
  check_writable(*home.runtime, "Making a signal or pool");
  move_to(&home);
}

Member::~Member() {
  if (scope_) require_writable(*scope_->runtime, "Destroying a signal or pool");
  move_to(nullptr);
}

void Member::move_to(ScopeNode* scope) noexcept {
  if (!scope != !scope_) {
    Runtime& runtime = *(scope ? scope : scope_)->runtime;
    constexpr std::array kinds{Outsiders::Kind::signal, Outsiders::Kind::pool, Outsiders::Kind::watch,
                               Outsiders::Kind::signal};
    runtime.outsiders.count(kinds[static_cast<std::size_t>(kind_)], this, scope ? +1 : -1);
    if (!scope) end_watches(runtime, this, sizeof(Member));
  }
  const ScopeNode* old = std::exchange(scope_, scope);
  if (!scope) {
    Link<Member>::unlink();
    Link<Busy>::unlink();
    return;
  }
  scope->members.push(*this);
  if (old && old->clock.paused() != scope->clock.paused())
    scope->runtime->state->members.pause_changed(*this);
}

ScopeNode& Member::node() const {
  if (!scope_) fail("This signal's or pool's world is gone. Destroy it, and make one in a live world.");
  return *scope_;
}

void Member::mark_busy() {
  const Runtime& runtime = *node().runtime;
  check_writable(runtime, kind_ == Kind::pool ? "Removing from a Pool" : "Writing a signal");
  if (!Link<Busy>::linked()) runtime.state->members.mark_busy(*this);
}

void Member::check_waiter() const {
  if (node().runtime != &running_runtime())
    fail("This signal is of another world, and worlds share nothing. Pass its value on between steps.");
}

void Members::end_phase(Runtime& runtime, unsigned phase) noexcept {
  // Pools go first, so that what the destructors of their objects write still counts for this phase.
  while (Member* pool = pools_.pop()) {
    pool->end_phase(phase);
    runtime.state->teardown.settle(runtime);
  }

  List<Member, Busy> signals;
  signals.take(signals_);
  while (Member* signal = signals.pop()) {
    signal->parked_ = !signal->visible();
    if (signal->parked_) continue;
    if (std::exchange(signal->was_paused_, false)) signal->reappear();
    if (signal->end_phase(phase)) signals_.push(*signal);
  }
}

void Members::pause_changed(Member& member) noexcept {
  if (member.parked_ && member.visible()) {
    member.parked_ = false;
    member.was_paused_ = true;
    signals_.push(member);
  }
  // A member that is being made or destroyed has nothing to update.
  member.pause_changed();  // NOLINT(clang-analyzer-optin.cplusplus.VirtualCall)
}

void Members::validate() const {
  for (const List<Member, Busy>* list : {&pools_, &signals_}) {
    expect(list->is_whole(), "the lists of busy members are whole");
    for (const Member& member : *list) expect(member.scope_ != nullptr, "a busy member has a scope");
  }
}

void Members::validate(const ScopeNode& scope) {
  expect(scope.members.is_whole(), "a scope's list of members is whole");
  for (const Member& member : scope.members) expect(member.scope_ == &scope, "a member knows its scope");
}

std::size_t see_next(Seen& seen, std::size_t live) {
  TurnState& turn = running_runtime().turn;
  return turn.seen().see_next(seen, live, turn.branch != nullptr);
}

void Member::forget(const Seen& seen) const noexcept {
  if (scope_) scope_->runtime->turn.seen().forget(seen);
}

}  // namespace takt::detail
