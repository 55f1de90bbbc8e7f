#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "takt/error.hpp"
#include "takt/rules.hpp"

// Each scope has its own random stream, which rewinds with the world and is the same on every platform.
// C++ leaves the order of arguments open, so give each draw its own statement: never f(random(), random()).

namespace takt {

/// Gives a `Scope`, `Pool`, `Actors` or scene a random stream that depends only on the world's seed and this
/// number. Without one, a new scope draws its seed from its parent's stream, which changes every number that
/// the parent draws later.
struct RandomStream {
  explicit constexpr RandomStream(std::uint64_t which) noexcept : number(which) {}
  std::uint64_t number;
};

namespace detail {

/// The current scope's.
std::uint64_t& random_stream();

double random_unit(std::uint64_t& stream) noexcept;
std::uint64_t random_up_to(std::uint64_t& stream, std::uint64_t most) noexcept;
double random_between(std::uint64_t& stream, double low, double high);

template <class Low, class High, class T = std::common_type_t<Low, High>>
T random_in(std::uint64_t& stream, Low low, High high) {
  const auto first = static_cast<T>(low);
  const auto last = static_cast<T>(high);
  if (!(first <= last)) fail("random(low, high): low must not be above high, and neither may be NaN.");
  if constexpr (std::floating_point<T>) {
    const auto drawn =
        static_cast<T>(random_between(stream, static_cast<double>(first), static_cast<double>(last)));
    // Rounding can reach the end of the range.
    return drawn < last || rules_before(Rules::version_2) ? drawn : std::nextafter(last, first);
  } else {
    const auto base = static_cast<std::uint64_t>(first);
    return static_cast<T>(base + random_up_to(stream, static_cast<std::uint64_t>(last) - base));
  }
}

}  // namespace detail

/// A number from 0 up to, but not including, 1.
[[nodiscard]] double random();

/// A whole number from `low` to `high`, both included, or a real number from `low` up to, but not including,
/// `high`. Equal ends give that number. `low` above `high` is an `Error`.
template <class Low, class High, class T = std::common_type_t<Low, High>>
  requires std::is_arithmetic_v<T>
[[nodiscard]] T random(Low low, High high) {
  return detail::random_in(detail::random_stream(), low, high);
}

}  // namespace takt
