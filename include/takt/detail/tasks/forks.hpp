#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "takt/containers.hpp"
#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/race.hpp"

namespace takt::detail {

/// A fork whose branches are known at compile time. It lies wholly in the frame of the awaiting coroutine.
template <class... Waits>
class FixedFork : public Fork {
 public:
  /// Only a fork that has not been polled is ever moved, so its lines are still blank.
  FixedFork(FixedFork&& other) noexcept : Fork(other), waits_(std::move(other.waits_)) {}

  Poll poll(Line& line) noexcept final {
    std::apply(
        [&, branch = lines_.begin()](Waits&... waits) mutable { (waits.begin_branch(*branch++), ...); },
        waits_);
    return open(line, lines_, words_);
  }

 protected:
  explicit FixedFork(Ends how, Waits&&... waits) : Fork(how), waits_(std::move(waits)...) {}
  ~FixedFork() = default;

  std::tuple<Waits...> waits_;

 private:
  std::array<Line, sizeof...(Waits)> lines_;
  std::array<std::uint64_t, words_for(sizeof...(Waits))> words_{};
};

template <class... Waits>
class ForkedRace : public FixedFork<Waits...> {
 protected:
  explicit ForkedRace(Waits&&... waits) : FixedFork<Waits...>(Fork::Ends::with_first, std::move(waits)...) {}
};

template <class... Waits>
using RaceOf = std::conditional_t<(is_bare<Waits> && ...), Race<Waits...>, ForkedRace<Waits...>>;

template <class... Waits>
class Any final : public RaceOf<Waits...> {
 public:
  explicit Any(Waits&&... waits) : RaceOf<Waits...>(std::move(waits)...) {}

  template <std::size_t index = 0>
  std::variant<ValueOf<Waits>...> take() {
    if constexpr (index + 1 < sizeof...(Waits)) {
      if (this->cursor != index) return take<index + 1>();
    }
    return std::variant<ValueOf<Waits>...>{std::in_place_index<index>,
                                           take_value(std::get<index>(this->waits_))};
  }
};

template <class... Waits>
class All final : public FixedFork<Waits...> {
 public:
  explicit All(Waits&&... waits) : FixedFork<Waits...>(Fork::Ends::with_last, std::move(waits)...) {}

  std::tuple<ValueOf<Waits>...> take() {
    return std::apply([](Waits&... waits) { return std::tuple<ValueOf<Waits>...>{take_value(waits)...}; },
                      this->waits_);
  }
};

template <class Work, class Timer>
class Timeout final : public RaceOf<Work, Timer> {
 public:
  Timeout(Work&& work, Timer&& timer) : RaceOf<Work, Timer>(std::move(work), std::move(timer)) {}

  std::optional<ValueOf<Work>> take() {
    if (this->cursor != 0) return std::nullopt;
    return std::optional<ValueOf<Work>>{std::in_place, take_value(std::get<0>(this->waits_))};
  }
};

template <class Range>
using ItemOf =
    std::conditional_t<std::is_lvalue_reference_v<Range> || std::ranges::view<std::decay_t<Range>>,
                       std::ranges::range_reference_t<Range>, std::ranges::range_rvalue_reference_t<Range>>;

template <class Range>
concept AwaitableRange = std::ranges::input_range<Range> && !Awaitable<Range> && Awaitable<ItemOf<Range>>;

/// A fork over a run-time number of branches of one type.
template <class W>
class RangeFork : public Fork {
 public:
  RangeFork(RangeFork&&) noexcept = default;

  Poll poll(Line& line) noexcept final {
    for (std::size_t i = 0; i < waits_.size(); ++i) waits_[i].begin_branch(lines_[i]);
    return open(line, lines_, words_);
  }

 protected:
  template <class Range>
  RangeFork(Ends how, Range&& range)
      : Fork(how),
        waits_(gather(std::forward<Range>(range))),
        lines_(waits_.size()),
        words_(words_for(waits_.size())) {}
  ~RangeFork() = default;

  vector<W> waits_;

 private:
  template <class Range>
  static vector<W> gather(Range&& range) {
    // A temporary container is emptied here, so that no heap memory is held while the fork waits.
    std::conditional_t<std::is_lvalue_reference_v<Range>, Range, std::decay_t<Range>> items =
        std::forward<Range>(range);
    vector<W> waits;
    if constexpr (std::ranges::sized_range<Range>) waits.reserve(std::ranges::size(items));
    for (auto&& item : items) waits.push_back(as_wait(static_cast<ItemOf<Range>&&>(item)));
    return waits;
  }

  vector<Line> lines_;
  vector<std::uint64_t> words_;
};

}  // namespace takt::detail
