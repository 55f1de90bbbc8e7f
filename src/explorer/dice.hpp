#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {

/// The explorer's own random choices. Whole numbers keep them the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) noexcept : state_(seed) {}

  std::size_t below(std::size_t count) noexcept {
    return static_cast<std::size_t>(split_mix(state_) % count);
  }
  bool one_in(std::size_t count) noexcept { return below(count) == 0; }

  bool chance(double share) noexcept { return static_cast<double>(below(65536)) < share * 65536; }

  /// From `low` to `high`, where each doubling is about as likely as any other. `low` is at least 1.
  std::size_t scale_free(std::size_t low, std::size_t high) noexcept {
    const std::size_t from = low << below(static_cast<std::size_t>(std::bit_width(high / low)));
    return from + below(std::min(from, high - from + 1));
  }

  /// Below `count`, and most likely near it.
  std::size_t recent(std::size_t count) noexcept { return count - scale_free(1, count); }

 private:
  std::uint64_t state_;
};

}  // namespace takt::detail::explorer
