#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/context.hpp"
#include "takt/task.hpp"

namespace takt::detail {

/// A wait that needs no line of its own.
template <class W>
inline constexpr bool is_bare = !std::derived_from<W, Fork>;
template <class T>
inline constexpr bool is_bare<Call<T>> = false;

/// An `any` of bare waits is one wait. They share the caller's line, and whatever wakes it polls them all, in
/// order, since an early poll does no harm. That takes half the time and memory of a fork.
template <class... Waits>
class Race : public Wait {
 public:
  Poll poll(Line& line) final { return poll_from<0>(line); }

  void withdraw() noexcept final {
    std::apply([](Waits&... waits) { (waits.withdraw(), ...); }, waits_);
  }

  [[nodiscard]] Awaited describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept final {
    return {.kind = Awaited::Kind::any, .count = sizeof...(Waits)};
  }

  [[nodiscard]] const Wait* part(std::size_t index) const noexcept final {
    const auto pick = [&](const Waits&... waits) {
      return std::array<const Wait*, sizeof...(Waits)>{&waits...}[index];
    };
    return index < sizeof...(Waits) ? std::apply(pick, waits_) : nullptr;
  }

 protected:
  explicit Race(Waits&&... waits) : waits_(std::move(waits)...) {}

  std::size_t cursor = 0;  // the winner, once there is one
  std::tuple<Waits...> waits_;

 private:
  template <std::size_t index>
  Poll poll_from(Line& line) {
    const Poll answer = std::get<index>(waits_).poll(line);
    if (answer == Poll::done) {
      cursor = index;
      withdraw();
    } else if constexpr (index + 1 < sizeof...(Waits)) {
      if (answer != Poll::again || !running_task_is_cancelled())
        return std::min(answer, poll_from<index + 1>(line));
    }
    return answer;
  }
};

}  // namespace takt::detail
