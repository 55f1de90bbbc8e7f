#pragma once

#include <cstdint>

#include "takt/detail/base/list.hpp"

namespace takt::detail {

/// A node of the ownership tree: a scope, a pool, or a task that has one of these among its locals.
///
/// Its `holder` is the owner whose code or object constructed it, and so whose end destroys it. A scope also
/// hangs from its parent, and a task from its scope. Each of these edges leads to something older.
/// src/scopes/teardown.hpp decides by them what may be destroyed.
class Owner : Link<Owner> {
 public:
  enum class Kind : std::uint8_t { scope, task, pool };

  explicit Owner(Kind kind) noexcept : kind_(kind) {}
  ~Owner() { leave_tree(); }

  void join_tree(Owner* holder, std::uint64_t serial) noexcept {
    serial_ = serial & 0xffff'ffff'ffff;
    holder_ = holder;
    if (holder) holder->held_.push(*this);
  }

  /// What it holds has turned out to outlive it, and goes on without a holder.
  void leave_tree() noexcept {
    unlink();
    holder_ = nullptr;
    while (Owner* held = held_.pop()) held->holder_ = nullptr;
  }

  [[nodiscard]] Owner* holder() const noexcept { return holder_; }
  [[nodiscard]] const List<Owner>& held() const noexcept { return held_; }
  [[nodiscard]] std::uint64_t serial() const noexcept { return serial_; }
  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  friend class List<Owner, Owner>;
  friend class InUse;

  Owner* holder_ = nullptr;
  List<Owner> held_;
  Owner* next_in_use_ = nullptr;
  std::uint64_t serial_ : 48 = 0;
  Kind kind_ : 8;
};

}  // namespace takt::detail
