#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt::detail {

/// Keeps track of which pulses have woken the running line of control.
///
/// A task has one turn a frame, so the record need only last a turn. Each signal holds the count for the line
/// that is running. Inside a fork the changes are logged: undone when a branch's part of the turn is over, so
/// that its siblings start from the parent's record, and redone when the fork ends.
class SeenLog {
 public:
  SeenLog() { changes_.reserve(256); }

  std::size_t see_next(Seen& seen, std::size_t live, bool in_branch) {
    if (seen.turn != turn_) seen = {turn_, 0};
    if (seen.count >= live) return live;
    if (in_branch) {
      const Bookkeeping bookkeeping;
      changes_.push_back({&seen, seen.count});
    }
    return seen.count++;
  }

  /// The record for `every_nth(n)`, which has no signal to hold it.
  Seen& of_divider(std::int64_t n) {
    const Bookkeeping bookkeeping;
    auto divider =
        std::ranges::find_if(dividers_, [&](const Divider& d) { return d.seen.turn != turn_ || d.n == n; });
    if (divider == dividers_.end()) return dividers_.emplace_back(Divider{n, {}}).seen;
    divider->n = n;
    return divider->seen;
  }

  [[nodiscard]] std::uint32_t mark() const noexcept { return static_cast<std::uint32_t>(changes_.size()); }

  void undo_since(std::size_t mark) noexcept {
    for (std::size_t i = changes_.size(); i-- > mark;) changes_[i].seen->count = changes_[i].item;
  }

  void redo_since(std::size_t mark) noexcept {
    for (std::size_t i = mark; i < changes_.size(); ++i)
      changes_[i].seen->count = std::max(changes_[i].seen->count, changes_[i].item + 1);
  }

  void forget(const Seen& seen) noexcept {
    if (seen.turn != turn_) return;
    for (Change& change : changes_)
      if (change.seen == &seen) change.seen = &forgotten_;
  }

  void end_turn() noexcept {
    changes_.clear();
    ++turn_;
  }

 private:
  struct Change {
    Seen* seen;
    std::size_t item;
  };
  struct Divider {
    std::int64_t n;
    Seen seen;
  };

  std::uint64_t turn_ = 1;  // never rewound, so a restored signal's record is simply stale
  std::vector<Change> changes_;
  std::deque<Divider> dividers_{Divider{}};  // those seen in this turn come first
  Seen forgotten_;
};

}  // namespace takt::detail
