#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "net/comparison.hpp"
#include "net/connection.hpp"
#include "net/table.hpp"

namespace takt::detail::netplay {

/// A joiner, as the listener sees it.
struct Guest {
  enum class Stage : std::uint8_t {
    stranger,
    catching_up,
    ready,
    playing,
    away,  ///< it has been sent an `Unseat`, and has not said it back
    watching,
    dismissed,
  };

  [[nodiscard]] bool admitted() const noexcept {
    return stage != Stage::stranger && stage != Stage::dismissed;
  }
  /// Such as "Player 2".
  [[nodiscard]] std::string title() const;
  /// Writes the input that it lacks, as far as the connection has room.
  void pass_on(const Table& table);

  Connection connection;
  Seconds arrived;
  Stage stage = Stage::stranger;
  std::optional<std::size_t> seat{};
  std::optional<Hello> hello{};
  std::int64_t entered = 0;                 ///< the turn of its entrance
  std::int64_t first_turn = no_last_frame;  ///< from which it gives its seat's input
  std::int64_t unseated = 0;                ///< the last of its own turns that counts while it is away
  std::array<std::int64_t, Input::seat_count> sent{};  ///< the last turn of each seat
  Roster told{};
  Comparison comparison{};
};

/// The listener's guests, and whose each seat is.
class Guests : public std::map<net::Peer, Guest> {
 public:
  /// Null if nobody who is connected has it.
  [[nodiscard]] Guest* holder_of(std::size_t seat) noexcept;
  [[nodiscard]] std::size_t count_at(Guest::Stage stage) const noexcept;

  /// A seat that is kept for this identity, or else one that is nobody's.
  [[nodiscard]] std::optional<std::size_t> seat_for(std::uint64_t identity, std::size_t players) noexcept;
  /// Keeps the seats of those who are there for them, until `release`.
  void keep_seats() noexcept;
  /// Does nothing while its player is connected.
  void release(std::size_t seat) noexcept;
  /// Whether a seat is kept for a player who is gone.
  [[nodiscard]] bool keep_any() noexcept;

  /// For that guest or, with none, for the listener.
  [[nodiscard]] Roster roster(std::size_t players, const std::string& listeners_name,
                              const Guest* reader) const;

 private:
  std::array<std::optional<std::uint64_t>, Input::seat_count> kept_for_{};
};

}  // namespace takt::detail::netplay
