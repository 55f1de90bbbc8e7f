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
  /// Its first turn is the one after `start`.
  explicit Table(std::size_t players, std::int64_t start = 0) : seats_(players, InputLog<Input>{start}) {}

  [[nodiscard]] std::size_t players() const noexcept { return seats_.size(); }
  [[nodiscard]] std::int64_t last(std::size_t seat) const noexcept { return seats_[seat].last_frame(); }
  /// The last turn that all seats have.
  [[nodiscard]] std::int64_t complete() const noexcept;

  /// Only the first seat has deliveries.
  void add(std::size_t seat, const SeatInput& turn, Deliveries deliveries = {});
  /// Up to this turn, the seat has no player. It keeps its settings.
  void add_absence(std::size_t seat, std::int64_t turn);
  void drop_after(std::size_t seat, std::int64_t turn) noexcept { seats_[seat].truncate(turn); }
  /// The turns before this one, which is complete, are not needed.
  void forget_before(std::int64_t turn);

  /// All seats, with a guess for each that is not known.
  [[nodiscard]] Input input(std::int64_t turn) const;
  [[nodiscard]] Deliveries deliveries(std::int64_t turn) const;
  /// Whether, in the last few turns up to this one, somebody has pressed something and this seat has not.
  [[nodiscard]] bool only_others_acted(std::size_t seat, std::int64_t turn) const;

  /// For a table that has the turns after `start`.
  [[nodiscard]] Entry encode(std::size_t seat, std::int64_t turn, std::int64_t start = 0) const;
  /// What the entry means as its seat's next turn. Nothing if it is malformed.
  [[nodiscard]] std::optional<SeatInput> decode(const Entry& entry) const;

 private:
  [[nodiscard]] SeatInput known_or_guessed(std::size_t seat, std::int64_t turn) const;

  std::vector<InputLog<Input>> seats_;  // each uses only its first seat, which packs best
};

}  // namespace takt::detail::netplay
