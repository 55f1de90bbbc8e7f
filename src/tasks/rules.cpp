#include "takt/rules.hpp"

#include <utility>

#include "tasks/rules_outside.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

// Not private to this file, since a scene library shares it with the host, as it does `current_context`.
constinit thread_local Rules rules_outside = Rules::version_2;

RulesOutside::RulesOutside(Rules rules) noexcept : outer_(std::exchange(rules_outside, rules)) {}

RulesOutside::~RulesOutside() { rules_outside = outer_; }

bool under_version_1() noexcept {
  return (current_context ? current_context->runtime->rules : rules_outside) == Rules::version_1;
}

}  // namespace takt::detail
