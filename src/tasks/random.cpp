#include "takt/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "takt/detail/mix.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace {

std::uint64_t draw() {
  detail::ScopeNode& scope = detail::current_node("takt::random()");
  if (scope.runtime->frozen) {
    detail::fail(
        "takt::random() is not allowed inside a parallel system, as its results would depend on the order of "
        "the threads. Draw the numbers beforehand, or keep a generator in each object.");
  }
  return detail::split_mix(scope.random);
}

}  // namespace

double random() { return static_cast<double>(draw() >> 11U) * 0x1p-53; }

// Draws just enough bits, and again if they are too many: exactly uniform, in under two draws on average.
std::uint64_t detail::random_up_to(std::uint64_t most) {
  const std::uint64_t mask =
      most == 0 ? 0 : ~std::uint64_t{0} >> static_cast<unsigned>(std::countl_zero(most));
  for (;;)
    if (const std::uint64_t bits = draw() & mask; bits <= most) return bits;
}

double detail::random_between(double low, double high) {
  if (!std::isfinite(high - low)) fail("random(low, high) needs a finite range.");
  return std::min(high, low + ((high - low) * random()));
}

}  // namespace takt
