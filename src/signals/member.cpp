#include "takt/detail/member.hpp"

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
  home.runtime->check_thawed("Making a signal or pool");
  move_to(&home);
}

Member::~Member() {
  if (scope_) scope_->runtime->require_thawed("Destroying a signal or pool");
  move_to(nullptr);
}

void Member::move_to(ScopeNode* scope) noexcept {
  if (!scope != !scope_) {
    Runtime& runtime = *(scope ? scope : scope_)->runtime;
    runtime.count_outsider(kind_ == Kind::pool ? runtime.outsiders.pools : runtime.outsiders.signals, this,
                           scope ? +1 : -1);
    if (!scope) end_watches(runtime, this, sizeof(Member));
  }
  scope_ = scope;
  if (scope) return scope->members.push(*this);
  Link<Member>::unlink();
  Link<Busy>::unlink();
}

ScopeNode& Member::node() const {
  if (!scope_) fail("This signal's or pool's world is gone. Destroy it, and make one in a live world.");
  return *scope_;
}

void Member::mark_busy() {
  const Runtime& runtime = *node().runtime;
  runtime.check_thawed(kind_ == Kind::pool ? "Removing from a Pool" : "Writing a signal");
  if (Link<Busy>::linked()) return;
  State& state = *runtime.state;
  (kind_ == Kind::pool ? state.busy_pools : state.busy_signals).push(*this);
}

void Member::check_waiter() const {
  if (node().runtime != &running_runtime())
    fail("This signal is of another world, and worlds share nothing. Pass its value on between steps.");
}

void Member::end_phase_of_all(Runtime& runtime, unsigned phase) noexcept {
  State& state = *runtime.state;
  // Pools go first, so that what the destructors of their objects write still counts for this phase.
  while (Member* pool = state.busy_pools.pop()) pool->end_phase(phase);

  List<Member, Busy> signals;
  signals.take(state.busy_signals);
  while (Member* signal = signals.pop()) {
    const bool was_paused = std::exchange(signal->was_paused_, !signal->visible());
    if (was_paused && signal->visible()) signal->reappear();
    if (!signal->visible() || signal->end_phase(phase)) state.busy_signals.push(*signal);
  }
}

std::size_t meet_next(Met& met, std::size_t live) {
  Turn& turn = running_runtime().turn;
  return turn.met.meet_next(met, live, turn.branch != nullptr);
}

void Member::forget(const Met& met) const noexcept {
  if (scope_) scope_->runtime->turn.met.forget(met);
}

}  // namespace takt::detail
