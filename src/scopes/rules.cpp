#include "takt/rules.hpp"

#include <utility>

#include "scopes/rules_outside.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

constexpr Rules no_rules{};

// Not private to this file, since a scene library shares it with the host, as it does `current_context`.
[[gnu::visibility("default")]] constinit thread_local Rules rules_outside = no_rules;

RulesOutside::RulesOutside(Rules rules) noexcept : outer_(std::exchange(rules_outside, rules)) {}

RulesOutside::~RulesOutside() { rules_outside = outer_; }

namespace {

Rules present_rules() noexcept {
  return current_context ? current_context->runtime->state->rules : rules_outside;
}

}  // namespace

bool rules_before(Rules rules) noexcept { return present_rules() != no_rules && present_rules() < rules; }

bool has_portable_maths() noexcept { return present_rules() >= Rules::version_3; }

}  // namespace takt::detail
