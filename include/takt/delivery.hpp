#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace takt {

/// The answer to one `Inbox` request. Like input it comes from outside, so a replay records it.
struct Delivery {
  /// The most bytes that one result may take.
  static constexpr std::size_t size_limit = std::size_t{64} << 20U;

  std::uint64_t ticket = 0;  ///< which request. They count from 1, the same in every run
  bool failed = false;       ///< if so, `bytes` is the text of the cause
  std::vector<std::byte> bytes;

  bool operator==(const Delivery&) const = default;
};

/// The answers that arrive before one frame.
using Deliveries = std::span<const Delivery>;

}  // namespace takt
