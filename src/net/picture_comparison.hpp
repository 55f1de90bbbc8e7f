#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "net/connection.hpp"
#include "net/messages.hpp"
#include "takt/divergence.hpp"

namespace takt::detail::netplay {

class Ledger;

/// Compares what two peers would draw, in frames whose worlds agree. After one difference it stops.
class PictureComparison {
 public:
  void take(const Drawn& drawn);
  void check(const Ledger& ledger, std::int64_t agreed, Connection& connection);

  /// Gives a difference once. `peer` is as in "player 2".
  [[nodiscard]] std::optional<Divergence> take_divergence(const std::string& peer);

 private:
  std::deque<Drawn> theirs_;
  std::int64_t sent_ = 0;  // a joiner is in frame 0 before it is admitted
  std::int64_t same_until_ = 0;
  std::optional<std::int64_t> differs_at_;
  std::optional<std::vector<Reading>> our_calls_;
  std::optional<std::vector<Reading>> their_calls_;
};

}  // namespace takt::detail::netplay
