#include <concepts>
#include <variant>

#include "scopes/rules_outside.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

using detail::bits_of;
std::uint64_t bits_of(std::integral auto value) { return static_cast<std::uint64_t>(value); }

}  // namespace

std::vector<Reading> World::readings() const {
  const detail::RulesOutside in_watches{rules()};
  std::vector<Reading> readings;
  for (const auto& watch : runtime_->state->watches)
    readings.push_back({std::string{watch.name.data(), watch.name.size()}, watch.read()});
  return readings;
}

std::uint64_t World::checksum() const {
  const detail::RulesOutside in_watches{rules()};
  std::uint64_t sum = 0;
  const auto add = [&](std::uint64_t bits) { sum = detail::mixed(sum, bits); };
  add(bits_of(frame()));
  for_each_scope_downwards(root_->node_, [&](const detail::ScopeNode& scope) { add(scope.random); });
  for (const auto& watch : runtime_->state->watches)
    if (watch.reader.watched == Watched::everywhere)
      add(std::visit([](auto value) { return bits_of(value); }, watch.read()));
  return sum;
}

}  // namespace takt
