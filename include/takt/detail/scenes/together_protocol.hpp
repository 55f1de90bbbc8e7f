#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takt/delivery.hpp"
#include "takt/together.hpp"

namespace takt::detail {

/// The other side of `Together`. The loop reads the open call, and tells the game its news as deliveries with
/// a ticket that no request has. Replays hold that news, so docs/replay-format.md gives its layout.
class TogetherProtocol {
 public:
  using Call = Together::Call;
  /// By seat, of those who are there.
  using Names = std::array<std::optional<std::string>, Input::seat_count>;

  static constexpr std::uint64_t ticket = ~std::uint64_t{0};

  [[nodiscard]] static Delivery availability(bool available);
  /// For the first frame of a shared game.
  [[nodiscard]] static Delivery sharing();
  [[nodiscard]] static Delivery lobby(Lobby::Stage stage, const Names& names);
  [[nodiscard]] static Delivery ending(NetCode code);

  /// Null if no scene waits.
  [[nodiscard]] static const Call* call(const Together& together) noexcept { return together.call_; }

  /// Before each frame. A game that was just `loaded` is no longer in its lobby, or shared.
  static void tell(Together& together, Scope& root, Deliveries deliveries, bool loaded);
  static void allow_checkpoints(Together& together) noexcept { together.resumable_ = true; }
  /// A checkpoint carries whether the game is shared at the start of what it carries of the saves. The second
  /// takes that off again.
  static void carry(bool shared, std::vector<std::byte>& of_saves);
  static void restart(Together& together, std::vector<std::byte>& of_saves);
};

}  // namespace takt::detail
