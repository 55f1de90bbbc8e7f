#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/tasks/forks.hpp"
#include "takt/error.hpp"
#include "takt/waits.hpp"

// A combinator waits for several things at once, which are its branches. A branch may be a task, a handle, a
// wait, a signal or another combinator. Branches run in the order written, within the caller's turn. If one
// throws, the others are cancelled and the caller gets the exception. A void result becomes std::monostate.

namespace takt {

/// The branch that ended an `any` over a range.
template <class T>
struct Winner {
  std::size_t index;
  T value;
};

namespace detail {

template <class W>
class AnyOf final : public RangeFork<W> {
 public:
  template <AwaitableRange Range>
  explicit AnyOf(Range&& range) : RangeFork<W>(Fork::Ends::with_first, std::forward<Range>(range)) {
    if (this->waits_.empty()) fail("any() of an empty range could never end. Check for empty() first.");
  }

  Winner<ValueOf<W>> take() { return {this->cursor, take_value(this->waits_[this->cursor])}; }
};

template <class W>
class AllOf final : public RangeFork<W> {
 public:
  template <AwaitableRange Range>
  explicit AllOf(Range&& range) : RangeFork<W>(Fork::Ends::with_last, std::forward<Range>(range)) {}

  auto take() {
    if constexpr (!std::is_void_v<ResultOf<W>>) {
      vector<ResultOf<W>> results;
      results.reserve(this->waits_.size());
      for (W& wait : this->waits_) results.push_back(wait.take());
      return results;
    }
  }
};

}  // namespace detail

/// Ends as soon as one branch ends, and gives a `std::variant` whose index says which. The branches after it
/// do not run in that frame. The losers are destroyed, in reverse order, before the caller continues.
template <detail::Awaitable... Branches>
  requires(sizeof...(Branches) > 0)
[[nodiscard]] auto any(Branches&&... branches) {
  return detail::Any<detail::WaitFor<Branches>...>{as_wait(std::forward<Branches>(branches))...};
}

/// Ends when every branch has ended, and gives a `std::tuple` of the results in the order written.
template <detail::Awaitable... Branches>
[[nodiscard]] auto all(Branches&&... branches) {
  return detail::All<detail::WaitFor<Branches>...>{as_wait(std::forward<Branches>(branches))...};
}

/// `any` over a range, such as a vector of tasks, whose items it consumes. Gives a `Winner`. An empty range
/// is an `Error`.
template <detail::AwaitableRange Range>
[[nodiscard]] auto any(Range&& branches) {
  return detail::AnyOf<detail::WaitFor<detail::ItemOf<Range>>>{std::forward<Range>(branches)};
}

/// `all` over a range. Gives a `takt::vector` of the results, or nothing if they are void.
template <detail::AwaitableRange Range>
[[nodiscard]] auto all(Range&& branches) {
  return detail::AllOf<detail::WaitFor<detail::ItemOf<Range>>>{std::forward<Range>(branches)};
}

/// Gives a `std::optional` with the result of `work`, or empty if `wait(limit)` ends first and cancels it.
/// The work wins a tie.
template <detail::Awaitable Work>
[[nodiscard]] auto timeout(Seconds limit, Work&& work) {
  return detail::Timeout<detail::WaitFor<Work>, detail::Delay>{as_wait(std::forward<Work>(work)),
                                                               wait(limit)};
}

}  // namespace takt
