#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "takt/detail/base/list.hpp"
#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/scopes/scope_node.hpp"
#include "takt/phase.hpp"

namespace takt::detail {

struct Busy;

/// Something that belongs to a scope and has work to do when a phase ends: a signal or a pool.
/// It is in the world's list of busy members only while it has such work, so a quiet or paused one costs
/// nothing.
class Member : public Link<Member>, public Link<Busy> {
 public:
  enum class Kind : std::uint8_t { signal, pool, watch, pulse };

  /// Applies what was written in `phase`, and drops what was written one lap ago. True if work remains.
  virtual bool end_phase(unsigned phase) noexcept = 0;

  /// Its scope's pause is over, so whatever is live shows again.
  virtual void reappear() noexcept {}

  /// `visible()` has just changed.
  virtual void pause_changed() noexcept {}

  /// The world is ending before this object: give back its memory.
  virtual void abandon() noexcept {}

  /// A checkpoint is about to destroy it: give up what the loop has yet to read, if anything.
  [[nodiscard]] virtual Owned<> take_unread() { return {}; }

  /// Its part of the world's fingerprint. With no `type`, which is a label, it has none.
  struct Print {
    std::uint64_t digest = 0;
    const char* type = nullptr;
    std::optional<double> number{};  // its value, for the explorer
  };
  [[nodiscard]] virtual Print print() const { return {}; }
  /// Spares that call for the hundreds of buttons that nobody presses.
  [[nodiscard]] bool may_print() const noexcept {
    return kind_ != Kind::pulse || Link<Busy>::linked() || parked_;
  }

  /// Passes to another scope or, with none, leaves the world.
  void move_to(ScopeNode* scope) noexcept;

 protected:
  /// With no `scope`, joins the current one.
  explicit Member(Scope* scope, Kind kind = Kind::signal);
  ~Member();

  /// Fails if the world is gone.
  [[nodiscard]] ScopeNode& node() const;
  [[nodiscard]] Scope& scope() const { return scope_at(node()); }

  /// False while paused.
  [[nodiscard]] bool visible() const noexcept { return scope_ && !scope_->clock.paused(); }

  /// Call before each write.
  void mark_busy();

  /// Fails unless the running task is of this member's world.
  void check_waiter() const;

  /// Call before a `Seen` is destroyed.
  void forget(const Seen& seen) const noexcept;

 private:
  friend class Members;

  ScopeNode* scope_ = nullptr;
  Kind kind_;
  bool parked_ = false;  // has work, which waits for its pause to end
  bool was_paused_ = false;
};

/// The index of the first of `live` items that the running line has not seen in this turn, which it now has
/// seen; or `live` if there is none.
std::size_t see_next(Seen& seen, std::size_t live);

/// Visits the phases of the lap that ended with `latest`, oldest first.
template <class Fn>
void for_each_phase_of_lap(unsigned latest, Fn fn) {
  for (unsigned i = 1; i <= lap_length; ++i) fn((latest + i) % lap_length);
}

}  // namespace takt::detail
