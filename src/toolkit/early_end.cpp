#include "takt/detail/toolkit/early_end.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "takt/map.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

using TurnId = std::pair<std::int64_t, std::uint64_t>;

struct EarlyEnds {
  static constexpr std::string_view key = "takt.early_ends";

  TurnId turn;
  map<std::pair<std::uintptr_t, std::size_t>, std::array<std::byte, early_end_limit>> by_variable;
};

TurnId running_turn() noexcept { return {running_runtime().state->scheduler.frame(), running().serial}; }

}  // namespace

void leave_early_end(const void* variable, std::span<const std::byte> bytes) {
  Runtime& runtime = running_runtime();
  auto& ends = runtime.state->layers.get<EarlyEnds>(*runtime.root);
  if (std::exchange(ends.turn, running_turn()) != running_turn()) ends.by_variable.clear();
  std::ranges::copy(bytes,
                    ends.by_variable[{reinterpret_cast<std::uintptr_t>(variable), bytes.size()}].begin());
}

bool take_early_end(const void* variable, std::span<std::byte> bytes) noexcept {
  auto* ends = running_runtime().state->layers.find<EarlyEnds>();
  if (!ends || ends->turn != running_turn()) return false;
  const auto found = ends->by_variable.find({reinterpret_cast<std::uintptr_t>(variable), bytes.size()});
  if (found == ends->by_variable.end()) return false;
  std::ranges::copy(std::span{found->second}.first(bytes.size()), bytes.begin());
  ends->by_variable.erase(found);
  return true;
}

}  // namespace takt::detail
