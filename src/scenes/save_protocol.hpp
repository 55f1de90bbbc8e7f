#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/bests.hpp"
#include "scenes/playthrough.hpp"
#include "takt/checkpoint.hpp"
#include "takt/delivery.hpp"
#include "takt/save_calls.hpp"

namespace takt {
class Simulation;
}

namespace takt::detail {

class Builder;

/// A `SaveSlot` outside the world.
struct SlotEntry {
  int number = 0;
  std::string name{};
  double seconds_played = 0;
  std::int64_t date = 0;
  bool has_previous = false;
  SaveCode code = SaveCode::none;
};

/// Why something failed. As a condition, it says whether anything did.
struct Trouble {
  SaveCode code = SaveCode::none;
  std::string detail{};  ///< for the game's author: the file and the system's reason
  std::string words{};   ///< for the player, if not those of the code

  explicit operator bool() const noexcept { return code != SaveCode::none; }
  [[nodiscard]] std::string_view cause() const noexcept { return words.empty() ? words_for(code) : words; }
};

/// The other side of `Saves`. The loop reads the open calls, and tells the game its news as deliveries with a
/// ticket that no request has. Replays and saves hold that news, so docs/replay-format.md gives its layout.
class SaveProtocol {
 public:
  using Call = Saves::Call;
  using Verb = Saves::Verb;

  static constexpr std::uint64_t ticket = 0;
  /// The most that a listing holds of what is aside.
  static constexpr std::size_t aside_limit = 1000;

  [[nodiscard]] static Delivery listing(std::span<const SlotEntry> slots, std::span<const SlotEntry> aside,
                                        const Trouble& failure);
  [[nodiscard]] static Delivery bests(std::span<const std::byte> packed);
  [[nodiscard]] static Delivery answer(std::uint64_t call, const Trouble& failure);
  /// For the first frame after a load. It also names the latest rules.
  [[nodiscard]] static Delivery arrival(const LoadReport& report, bool leaves_menus);

  [[nodiscard]] static Playthrough::Place place_of(const Simulation& simulation);
  [[nodiscard]] static Builder& builder_of(const Simulation& simulation) noexcept;
  [[nodiscard]] static const List<Call>& calls(const Saves& saves) noexcept { return saves.calls_; }
  [[nodiscard]] static std::string_view autosave_name(const Saves& saves) noexcept {
    return saves.autosave_name_;
  }
  /// The bytes of the latest `listing` that the game was told, or none.
  [[nodiscard]] static std::span<const std::byte> told(const Saves& saves) noexcept { return saves.listing_; }
  [[nodiscard]] static std::span<const std::byte> packed_bests(const Saves& saves) noexcept {
    return saves.packed_bests_;
  }
  /// What the latest frame has offered.
  [[nodiscard]] static Bests offered(const Saves& saves) { return Bests{saves.offered_}; }

  /// Before each frame. True if the menus are to be left.
  static bool tell(Saves& saves, Scope& root, Deliveries deliveries);

  static void allow_checkpoints(Saves& saves) noexcept { saves.resumable_ = true; }
  static void set_rebuilding(Saves& saves, bool rebuilding) noexcept { saves.rebuilding_ = rebuilding; }
  [[nodiscard]] static std::optional<vector<std::byte>>& reached(Saves& saves) noexcept {
    return saves.reached_;
  }
  /// The rules that a loaded game moves to at its next checkpoint.
  [[nodiscard]] static std::optional<Rules> next_rules(const Saves& saves) noexcept {
    return saves.next_rules_;
  }
  /// What a checkpoint carries over: the slots and the bests.
  [[nodiscard]] static std::vector<std::byte> carried(const Saves& saves);
  /// Forgets all but what `carried` gave. These two need a current scope.
  static void restart(Saves& saves, std::span<const std::byte> carried);
  static void read_bests(Saves& saves, std::span<const std::byte> packed);

 private:
  static void read_listing(Saves& saves, std::span<const std::byte> listing);
  static void read_answer(Saves& saves, std::span<const std::byte> fields);
  static bool read_arrival(Saves& saves, std::span<const std::byte> fields);
};

}  // namespace takt::detail
