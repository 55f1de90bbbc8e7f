#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/time.hpp"

namespace takt {
namespace detail {

class Frames final : public Wait {
 public:
  explicit Frames(std::int64_t count) noexcept
      : frames_(std::clamp<std::int64_t>(count, 0, frames_until(Poll::sleep))) {}
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  bool started_ = false;
  std::int64_t frames_;  // the count, and once started the frame to resume in
};

inline Frames as_wait(NextFrame /*unused*/) noexcept { return Frames{1}; }

/// Counts a duration on the running task's clock.
class Countdown {
 public:
  explicit Countdown(Seconds duration);

  /// Call once a turn; the first call starts the count. Gives the frames still to go, or fewer, but 0 only
  /// when the time is up.
  std::int64_t frames_left() noexcept;

  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept;

 private:
  double time_;  // the duration in seconds, and once started the scope's time at which it is over
  bool started_ = false;
};

class Delay final : public Wait {
 public:
  explicit Delay(Seconds duration) : countdown_(duration) {}
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  Countdown countdown_;
};

class Divider final : public Wait {
 public:
  explicit Divider(std::int64_t n);
  explicit operator bool() const { return frame() % n_ == 0; }
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  std::int64_t n_;
};

class Forever final : public Wait {
 public:
  Poll poll(Line& /*line*/) noexcept override { return Poll::sleep; }
  [[nodiscard]] Awaited describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept override {
    return {Awaited::Kind::never};
  }
};

template <class Predicate>
class Until final : public Wait {
 public:
  explicit Until(Predicate predicate) : predicate_(std::move(predicate)) {}
  Poll poll(Line& /*line*/) override { return predicate_() ? Poll::done : Poll::again; }

 private:
  Predicate predicate_;
};

template <class Fn>
class During final : public Wait {
 public:
  During(Seconds duration, Fn fn) : countdown_(duration), fn_(std::move(fn)) {}

  Poll poll(Line& /*line*/) override {
    if (countdown_.frames_left() == 0) return Poll::done;
    fn_();
    return Poll::again;
  }

  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override {
    return countdown_.describe(clock, now);
  }

 private:
  Countdown countdown_;
  Fn fn_;
};

/// Makes a compile error of the g++ 12 fault that destroys such a temporary twice.
template <class Fn>
constexpr void refuse_miscompiled_lambda() noexcept {
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
  static_assert(std::is_lvalue_reference_v<Fn> || std::is_trivially_destructible_v<Fn>,
                "g++ 12 destroys a lambda's captures twice if it is written inside co_await. Capture by "
                "reference, name the lambda on a line of its own, or use g++ 13 or Clang.");
#endif
}

}  // namespace detail

/// Resumes in the next frame.
[[nodiscard]] constexpr detail::NextFrame next_frame() noexcept { return {}; }

/// In frame T, resumes in frame T + n. Zero or less completes at once. Speed does not scale it.
template <std::integral N>
[[nodiscard]] detail::Frames wait_frames(N n) noexcept {
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  return detail::Frames{std::cmp_greater(+n, most) ? most : static_cast<std::int64_t>(n)};
}

/// Resumes in the frame nearest to `duration` from now, but no sooner than the next. The rounding error is
/// carried into a `wait` that follows in that frame, so a loop does not drift. Zero or less completes at
/// once. NaN is an `Error`.
[[nodiscard]] inline detail::Delay wait(Seconds duration) { return detail::Delay{duration}; }

/// Tests `predicate` at once, then every frame, and resumes when it holds.
template <class Predicate>
  requires std::invocable<std::decay_t<Predicate>&>
[[nodiscard]] auto until(Predicate&& predicate) {
  detail::refuse_miscompiled_lambda<Predicate>();
  return detail::Until<std::decay_t<Predicate>>{std::forward<Predicate>(predicate)};
}

/// Never resumes.
[[nodiscard]] inline detail::Forever forever() noexcept { return {}; }

/// A pulse in each frame of the current scope whose number is a multiple of `n`: test it in an `if`, or
/// await it. `n` below 1 is an `Error`.
[[nodiscard]] inline detail::Divider every_nth(std::int64_t n) { return detail::Divider{n}; }

/// Calls `fn` now and in each later frame, for `duration`. It resumes in the same frame as `wait(duration)`
/// would, and makes no call in that frame. So `during(1s, fn)` makes 60 calls at 60 frames a second.
template <class Fn>
  requires std::invocable<std::decay_t<Fn>&>
[[nodiscard]] auto during(Seconds duration, Fn&& fn) {
  static_assert(std::is_void_v<std::invoke_result_t<std::decay_t<Fn>&>>,
                "during(duration, fn) calls a plain function that returns nothing. To limit the time of a "
                "task, write timeout(duration, task()).");
  detail::refuse_miscompiled_lambda<Fn>();
  return detail::During<std::decay_t<Fn>>{duration, std::forward<Fn>(fn)};
}

}  // namespace takt
