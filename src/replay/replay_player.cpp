#include "takt/detail/replay/replay_player.hpp"

#include <iterator>
#include <string>
#include <utility>

#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

void ReplayPlayer::check_fit() const {
  const ReplayHeader& header = replay_.header;
  header.check_fit(simulation_.game());
  if (const std::uint64_t seed = simulation_.world().seed(); header.seed != seed) {
    fail("The replay has seed " + std::to_string(header.seed) + ", and the world has " +
         std::to_string(seed) + ". Make the world with the replay's seed.");
  }
}

bool ReplayPlayer::adopt_rules() const noexcept {
  const Rules rules = replay_.header.rules;
  return std::exchange(runtime_of(simulation_.world()).state->rules, rules) != rules;
}

std::int64_t ReplayPlayer::frame() const noexcept { return simulation_.world().frame(); }

bool ReplayPlayer::has_next() const noexcept { return frame() < replay_.inputs.last_frame(); }

std::optional<bool> ReplayPlayer::agrees() const {
  const auto found = replay_.checksums.find(frame());
  if (found == replay_.checksums.end()) return std::nullopt;
  return found->second == simulation_.world().checksum();
}

std::optional<Divergence> ReplayPlayer::divergence(const char* hint) const {
  const auto& expected = replay_.checksums;
  const bool ends_early = simulation_.finished() && has_next() && !expected.empty();
  if (!ends_early && agrees().value_or(true)) return std::nullopt;

  const auto next = expected.lower_bound(frame());
  const std::int64_t first =
      1 + (next == expected.begin() ? replay_.inputs.first_frame() : std::prev(next)->first);
  const std::uint32_t recorded = replay_.header.game_version;
  const std::uint32_t version = simulation_.game().version;
  return Divergence{
      "The replay diverges in frames " + std::to_string(first) + " to " + std::to_string(frame()) +
          (ends_early ? ": the game has finished, and the recording goes on."
                      : ": the checksum is not the recorded one.") +
          (recorded != version ? " It was recorded by version " + std::to_string(recorded) +
                                     " of the game, and this is version " + std::to_string(version) + "."
                               : " Either the game has changed since, or it depends on state outside the "
                                 "world, which --check or SessionOptions::check finds.") +
          hint,
      first, frame()};
}

}  // namespace takt::detail
