#include "net/own_requests.hpp"

#include <utility>

#include "takt/log.hpp"

namespace takt::detail::netplay {
namespace {

bool waits(const SeatRequest& request) noexcept {
  using enum SeatRequest::Kind;
  return request.kind == edit_text || request.kind == rebind || request.kind == join;
}

}  // namespace

std::vector<SeatRequest> OwnRequests::once(const Frame& frame, const Table& table, std::size_t seat) {
  using enum SeatRequest::Kind;
  std::vector<SeatRequest> own;
  for (const SeatRequest& request : frame.requests) {
    if (request.seat != seat || waits(request)) continue;
    if ((request.kind == set || request.kind == reset_bindings) && turns_down(frame, table, seat)) continue;
    own.emplace_back(request).seat = 0;
  }
  return own;
}

std::vector<SeatRequest> OwnRequests::waiting(const Frame& frame, const Table& table, std::size_t seat) {
  std::vector<SeatRequest> own;
  const std::optional<std::uint32_t> before = std::exchange(rebinding_, std::nullopt);
  for (const SeatRequest& request : frame.requests) {
    if (request.seat != seat || !waits(request)) continue;
    if (request.kind == SeatRequest::Kind::rebind) {
      rebinding_ = request.serial;
      if (before != rebinding_) answer_due_ = rebinding_refused_ = turns_down(frame, table, seat);
      if (rebinding_refused_) continue;
    }
    own.emplace_back(request).seat = 0;
  }
  return own;
}

void OwnRequests::answer(SeatInput& input) noexcept {
  if (std::exchange(answer_due_, false)) input.rebinding = {.outcome = Rebinding::Outcome::cancelled};
}

bool OwnRequests::turns_down(const Frame& frame, const Table& table, std::size_t seat) {
  if (!table.only_others_acted(seat, frame.turn)) return false;
  if (!std::exchange(warned_, true)) {
    log_warning(
        "Another player's press would change this player's settings, so nothing is changed. In a menu that "
        "all "
        "can use, set and rebind through input().last_used().");
  }
  return true;
}

}  // namespace takt::detail::netplay
