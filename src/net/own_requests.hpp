#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "net/table.hpp"
#include "takt/seat_request.hpp"

namespace takt::detail::netplay {

/// Picks out what logic asks of this machine's seat. It turns down a change of settings or bindings that
/// another player's press has caused, as in an options screen that always names the first seat.
class OwnRequests {
 public:
  /// A frame's requests, and the turn that it took.
  struct Frame {
    std::vector<SeatRequest> requests;
    std::int64_t turn;
  };

  /// Those that are made once, and so only count in a confirmed frame. Each gets the seat 0.
  [[nodiscard]] std::vector<SeatRequest> once(const Frame& frame, const Table& table, std::size_t seat);
  /// Those that logic repeats until the input has their answer.
  [[nodiscard]] std::vector<SeatRequest> waiting(const Frame& frame, const Table& table, std::size_t seat);
  /// Tells logic of a rebinding that was turned down.
  void answer(SeatInput& input) noexcept;

 private:
  bool turns_down(const Frame& frame, const Table& table, std::size_t seat);

  std::optional<std::uint32_t> rebinding_;  // the serial of the latest
  bool rebinding_refused_ = false;
  bool answer_due_ = false;
  bool warned_ = false;
};

}  // namespace takt::detail::netplay
