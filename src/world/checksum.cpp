#include <concepts>
#include <variant>

#include "scopes/rules_outside.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/detail/world/fingerprint.hpp"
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

std::uint64_t detail::with_watches(const World& world, std::uint64_t sum) {
  const RulesOutside in_watches{world.rules()};
  for (const auto& watch : runtime_of(world).state->watches)
    if (watch.reader.watched == Watched::everywhere)
      sum = mixed(sum, std::visit([](auto value) { return takt::bits_of(value); }, watch.read()));
  return sum;
}

std::uint64_t World::checksum() const {
  std::uint64_t sum = detail::mixed(0, bits_of(frame()));
  for_each_scope_downwards(root_->node_,
                           [&](const detail::ScopeNode& scope) { sum = detail::mixed(sum, scope.random); });
  return detail::with_watches(*this, sum);
}

}  // namespace takt
