#include "takt/random.hpp"

#include <algorithm>
#include <bit>

#include "takt/detail/base/mix.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {

std::uint64_t& random_stream() {
  ScopeNode& scope = current_node("takt::random()");
  if (scope.runtime->frozen) {
    fail(
        "takt::random() is not allowed inside a parallel system, as its results would depend on the order of "
        "the threads. Use tick.random().");
  }
  return scope.random;
}

double random_unit(std::uint64_t& stream) noexcept {
  return static_cast<double>(split_mix(stream) >> 11U) * 0x1p-53;
}

// Draws just enough bits, and again if they are too many: exactly uniform, in under two draws on average.
std::uint64_t random_up_to(std::uint64_t& stream, std::uint64_t most) noexcept {
  const std::uint64_t mask =
      most == 0 ? 0 : ~std::uint64_t{0} >> static_cast<unsigned>(std::countl_zero(most));
  for (;;)
    if (const std::uint64_t bits = split_mix(stream) & mask; bits <= most) return bits;
}

double random_between(std::uint64_t& stream, double low, double high) {
  if (!std::isfinite(high - low)) fail("random(low, high) needs a finite range.");
  return std::min(high, low + ((high - low) * random_unit(stream)));
}

}  // namespace detail

double random() { return detail::random_unit(detail::random_stream()); }

}  // namespace takt
