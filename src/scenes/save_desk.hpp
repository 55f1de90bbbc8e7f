#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takt/checkpoint.hpp"
#include "takt/delivery.hpp"
#include "takt/save_calls.hpp"

namespace takt {
class Simulation;
}

namespace takt::detail {

class Director;

/// A `SaveSlot` outside the world.
struct SlotEntry {
  int number = 0;
  std::string name{};
  double seconds_played = 0;
  std::int64_t date = 0;
  bool has_previous = false;
  std::string problem{};
};

/// The other side of `Saves`. The loop reads the open calls, and tells the game its news as deliveries with a
/// ticket that no request has. Replays and saves hold that news, so docs/replay-format.md gives its layout.
class SaveDesk {
 public:
  using Call = Saves::Call;
  using Verb = Saves::Verb;

  static constexpr std::uint64_t ticket = 0;

  [[nodiscard]] static Delivery listing(std::span<const SlotEntry> slots, std::string_view failure);
  /// An empty `failure` says that the call is done.
  [[nodiscard]] static Delivery answer(std::uint64_t call, std::string_view failure);
  /// For the first frame after a load.
  [[nodiscard]] static Delivery arrival(const LoadReport& report, bool leaves_menus);

  [[nodiscard]] static const Director& director_of(const Simulation& simulation) noexcept;
  [[nodiscard]] static const List<Call>& calls(const Saves& saves) noexcept { return saves.calls_; }
  /// The bytes of the latest `listing` that the game was told, or none.
  [[nodiscard]] static std::span<const std::byte> told(const Saves& saves) noexcept { return saves.listing_; }

  /// Before each frame. True if the menus are to be left.
  static bool tell(Saves& saves, Scope& root, Deliveries deliveries);

  static void allow_checkpoints(Saves& saves) noexcept { saves.resumable_ = true; }
  static void set_rebuilding(Saves& saves, bool rebuilding) noexcept { saves.rebuilding_ = rebuilding; }
  [[nodiscard]] static std::optional<vector<std::byte>>& reached(Saves& saves) noexcept {
    return saves.reached_;
  }
  /// Forgets all but the slots, which it takes from what `told` gave. It needs a current scope.
  static void restart(Saves& saves, std::span<const std::byte> listing);

 private:
  static void read_listing(Saves& saves, std::span<const std::byte> listing);
};

}  // namespace takt::detail
