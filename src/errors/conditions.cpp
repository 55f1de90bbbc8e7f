#include "errors/conditions.hpp"

#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "takt/always.hpp"
#include "takt/detail/scopes/frozen.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

void report_broken(Runtime& runtime, const WatchEntry& entry, const std::exception_ptr& thrown) {
  const Bookkeeping bookkeeping;
  const std::string name{entry.name.data(), entry.name.size()};
  const std::source_location& site = entry.condition->declared_at;
  Failure failure = thrown ? failure_of(runtime, thrown, name, site)
                           : Failure{.message = {},
                                     .frame = runtime.state->scheduler.frame(),
                                     .task = name,
                                     .spawned_at = site,
                                     .awaits = {},
                                     .exception = nullptr,
                                     .thrown_at = site};
  failure.message.insert(0, "'" + name + (thrown ? "' cannot be tested: " : "' does not hold"));
  if (thrown && failure.message.find("parallel system") != std::string::npos)
    failure.message += " Like a parallel system, a condition may only read.";
  failure.is_condition = true;
  runtime.failures.add(std::move(failure));
}

}  // namespace

void add_condition(ScopeNode& scope, const void* owner, std::string_view name, Condition& condition,
                   Owned<> box) {
  if (name.empty()) fail("A condition needs a name, such as \"health is not negative\".");
  scope.runtime->state->watches.add_condition(owner, name, condition, std::move(box));
}

void check_conditions(Runtime& runtime) {
  const auto& conditions = runtime.state->watches.conditions();
  if (conditions.empty()) return;
  const Frozen frozen{*runtime.root};  // so a condition changes neither the game nor this list
  for (const WatchEntry& entry : conditions) {
    bool holds = false;
    std::exception_ptr thrown;
    attempt([&] { holds = entry.condition->holds(); }, [&] { thrown = std::current_exception(); });
    const bool was_broken = std::exchange(entry.condition->broken, !holds);
    if (!holds && !was_broken) report_broken(runtime, entry, thrown);
  }
}

}  // namespace takt::detail
