#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "net/messages.hpp"
#include "takt/input.hpp"
#include "takt/input_log.hpp"

namespace takt::detail::netplay {

/// Each seat's input as far as it is known, by turn. Turns count from 1. Every frame takes one, except in a
/// skip, which needs no input.
class Table {
 public:
  explicit Table(std::size_t players) : seats_(players) {}

  [[nodiscard]] std::size_t players() const noexcept { return seats_.size(); }
  [[nodiscard]] std::int64_t last(std::size_t seat) const noexcept { return seats_[seat].last_frame(); }
  /// The last turn that all seats have.
  [[nodiscard]] std::int64_t complete() const noexcept;

  /// Only the first seat has deliveries.
  void add(std::size_t seat, const SeatInput& turn, Deliveries deliveries = {});
  /// Up to this turn, the seat has no player. It keeps its settings.
  void add_absence(std::size_t seat, std::int64_t turn);
  /// For a machine that passes no input on: the turns before this one, which is complete, are not needed.
  void forget_before(std::int64_t turn);

  /// All seats, with a guess for each that is not known.
  [[nodiscard]] Input input(std::int64_t turn) const;
  [[nodiscard]] Deliveries deliveries(std::int64_t turn) const;

  [[nodiscard]] Entry encode(std::size_t seat, std::int64_t turn) const;
  /// What the entry means as its seat's next turn. Nothing if it is malformed.
  [[nodiscard]] std::optional<SeatInput> decode(const Entry& entry) const;

 private:
  [[nodiscard]] SeatInput known_or_guessed(std::size_t seat, std::int64_t turn) const;

  std::vector<InputLog<Input>> seats_;  // each uses only its first seat, which packs best
};

}  // namespace takt::detail::netplay
