#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "takt/defer.hpp"
#include "takt/detail/variable.hpp"
#include "takt/ease.hpp"
#include "takt/task.hpp"
#include "takt/time.hpp"
#include "takt/waits.hpp"

// Waits that change a variable as time passes. It may be plain, a `Signal` or a `Smooth`, and must outlive
// the wait.

namespace takt {

struct Color;

namespace detail {

Color between(const Color& from, const Color& to, float part) noexcept;

template <class T>
T between(const T& from, const T& to, float part) {
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    using Limits = std::numeric_limits<T>;
    const double nearest =
        std::floor(between(static_cast<double>(from), static_cast<double>(to), part) + 0.5);
    if (nearest >= static_cast<double>(Limits::max())) return Limits::max();
    return nearest > static_cast<double>(Limits::min()) ? static_cast<T>(nearest) : Limits::min();
  } else if constexpr (!std::same_as<T, bool> && requires { T(from + (to - from) * part); }) {
    return T(from + (to - from) * part);
  } else {
    static_assert(never<T>,
                  "tween takes a number, a Vec2, a Color, or a type with +, - and * float. To switch between "
                  "two values, use toggle.");
    return to;
  }
}

template <class V>
class Tween final : public Wait {
 public:
  Tween(V& variable, ValueIn<V> to, Seconds duration, Easing easing)
      : variable_(&variable),
        to_(std::move(to)),
        countdown_(duration),
        duration_(duration),
        easing_(easing) {}

  Poll poll(Line& /*line*/) override {
    if (countdown_.frames_left() == 0) {
      assign(*variable_, to_);
      return Poll::done;
    }
    if (!std::exchange(started_, true)) return Poll::again;

    // Read no earlier than this, since a signal does not yet show what was set in the frame of the start.
    if (!from_) from_.emplace(value_of(*variable_));
    elapsed_ += Seconds{dt()};
    const auto part = static_cast<float>(std::min(elapsed_ / duration_, 1.0));
    assign(*variable_, detail::between(*from_, to_, easing_(part)));
    return Poll::again;
  }

 private:
  V* variable_;
  std::optional<ValueIn<V>> from_;
  ValueIn<V> to_;
  Countdown countdown_;
  Seconds duration_;
  Seconds elapsed_{};
  Easing easing_;
  bool started_ = false;
};

void check_toggle_interval(Seconds interval);

}  // namespace detail

/// Moves `variable` a step in each frame from the next on, and resumes, with it exactly at `to`, in the frame
/// where `wait(duration)` would. Cancelled, it leaves the variable where it is.
/// Whole numbers and colours are rounded, and stop at the ends of their range.
template <class V>
[[nodiscard]] detail::Tween<V> tween(V& variable, detail::ValueIn<V> to, Seconds duration,
                                     Easing easing = ease::linear) {
  static_assert(!std::is_const_v<V>, "tween changes its variable, which therefore cannot be const.");
  if (!easing) detail::fail("tween needs an easing function. For an even pace, pass takt::ease::linear.");
  return {variable, std::move(to), duration, easing};
}

/// Sets `variable` to `other` at once, and after each `interval` switches between that and its old value.
/// It never ends, so put it in an `any` or a `timeout`. Cancelled, it puts the old value back.
/// An interval of zero or less is an `Error`.
template <class V>
Task<> toggle(V& variable, detail::ValueIn<V> other, Seconds interval) {
  detail::check_toggle_interval(interval);
  const detail::ValueIn<V> old = detail::value_of(variable);
  const auto put_back = defer([&] { detail::assign(variable, old); });
  for (bool away = true;; away = !away) {
    detail::assign(variable, away ? other : old);
    co_await wait(interval);
  }
}

/// The same between true and false.
template <class V>
  requires std::same_as<detail::ValueIn<V>, bool>
Task<> toggle(V& flag, Seconds interval) {
  const bool other = !detail::value_of(flag);
  co_await takt::toggle(flag, other, interval);
}

}  // namespace takt
