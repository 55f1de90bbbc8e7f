#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "takt/defer.hpp"
#include "takt/detail/toolkit/early_end.hpp"
#include "takt/detail/toolkit/toggling.hpp"
#include "takt/detail/toolkit/variable.hpp"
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

/// How long ago the wait that ended in this turn was due. It is negative if that wait ended early.
Seconds tween_head_start() noexcept;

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
    const bool first = !std::exchange(started_, true);
    elapsed_ += first ? tween_head_start() : Seconds{dt()};
    if (countdown_.frames_left() == 0) {
      finish(first);
      return Poll::done;
    }
    first ? start() : assign(*variable_, on_the_way());
    return Poll::again;
  }

 private:
  // A tween is due to start and end between frames. In the frame where two meet, the variable gets the value
  // of the one whose time that frame falls in.
  void start() {
    if (elapsed_ > Seconds{}) {
      from_.emplace(latest_of(*variable_));
      assign(*variable_, on_the_way());
    } else if constexpr (FitsEarlyEnd<ValueIn<V>>) {
      if (elapsed_ == Seconds{}) return;
      const auto before = EarlyEnd<ValueIn<V>>::take(variable_);
      if (!before || !(before->to == latest_of(*variable_))) return;
      from_.emplace(before->to);
      assign(*variable_, before->reached);
    }
  }

  void finish(bool at_once) {
    if constexpr (FitsEarlyEnd<ValueIn<V>>) {
      if (!at_once && tween_head_start() < Seconds{})
        EarlyEnd<ValueIn<V>>{to_, on_the_way()}.leave(variable_);
    }
    assign(*variable_, to_);
  }

  ValueIn<V> on_the_way() {
    // Read as late as can be, since a signal does not yet show what was set in the frame of the start.
    if (!from_) from_.emplace(value_of(*variable_));
    const auto part = static_cast<float>(std::clamp(elapsed_ / duration_, 0.0, 1.0));
    return detail::between(*from_, to_, easing_(part));
  }

  V* variable_;
  std::optional<ValueIn<V>> from_;
  ValueIn<V> to_;
  Countdown countdown_;
  Seconds duration_;
  Seconds elapsed_{};
  Easing easing_;
  bool started_ = false;
};

/// A variable that passes each value on.
template <class T, class Set>
struct Setter {
  [[nodiscard]] const T& get() const noexcept { return value; }
  void set(T next) {
    value = std::move(next);
    pass_on(std::as_const(value));
  }

  T value;
  Set& pass_on;
};

void check_toggle_interval(Seconds interval);

}  // namespace detail

/// Moves `variable` to `to`, a step in each frame from the next on. It completes in the same frame as
/// `wait(duration)` would, with the variable exactly at `to`. If cancelled, it leaves the variable where it
/// is. Integers and colours are rounded, and clamped to their range.
///
/// A duration is rarely a whole number of frames. A tween takes over the fraction left by a wait or tween
/// that has just ended, so a chain of them moves evenly. To do so, it may also set the variable in the frame
/// it starts.
template <class V>
[[nodiscard]] detail::Tween<V> tween(V& variable, detail::ValueIn<V> to, Seconds duration,
                                     Easing easing = ease::linear) {
  static_assert(!std::is_const_v<V>, "tween changes its variable, which therefore cannot be const.");
  if (!easing) detail::fail("tween needs an easing function. For an even pace, pass takt::ease::linear.");
  return {variable, std::move(to), duration, easing};
}

/// The same from `from`, but calls `set` with each value. Use it where the variable may move, as an item of a
/// vector does: `tween([&](float x) { mobs[id].x = x; }, mobs[id].x, 100, 1s)`.
template <class T, std::invocable<const T&> Set>
[[nodiscard]] Task<> tween(Set set, T from, std::type_identity_t<T> to, Seconds duration,
                           Easing easing = ease::linear) {
  detail::Setter<T, Set> variable{std::move(from), set};
  co_await takt::tween(variable, std::move(to), duration, easing);
}

/// Sets `variable` to `other` at once, and after each `interval` switches between that and its old value. It
/// never ends, so put it in an `any` or a `timeout`. When cancelled, it puts the old value back. If several
/// toggles of one variable overlap, the newest does the switching, and the last to end puts the original
/// value back. An interval of zero or less is an `Error`.
template <class V>
Task<> toggle(V& variable, detail::ValueIn<V> other, Seconds interval) {
  detail::check_toggle_interval(interval);
  detail::Toggling<V> toggling{variable, std::move(other)};
  for (;;) {
    toggling.flip();
    co_await wait(interval);
  }
}

/// The same between true and false.
template <class V>
  requires std::same_as<detail::ValueIn<V>, bool>
Task<> toggle(V& flag, Seconds interval) {
  const bool other = !detail::Toggling<V>::old_value(flag);
  co_await takt::toggle(flag, other, interval);
}

}  // namespace takt
