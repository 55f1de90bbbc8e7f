#pragma once

#include <cstdint>

#include "takt/detail/base/list.hpp"
#include "takt/detail/signals/member.hpp"

namespace takt::detail {

/// The signals and pools that have work to do when a phase ends.
class Members {
 public:
  void mark_busy(Member& member) noexcept {
    (member.kind_ == Member::Kind::pool ? pools_ : signals_).push(member);
  }

  /// Call when a member's scope is paused or goes on, or it passes between a paused scope and another.
  void pause_changed(Member& member) noexcept;

  void end_phase(Runtime& runtime, unsigned phase) noexcept;

  /// Counts up from 1 over all pools.
  std::uint64_t next_generation() noexcept { return ++generation_; }

  void validate() const;
  /// Fails unless the scope's members all name it.
  static void validate(const ScopeNode& scope);

 private:
  List<Member, Busy> pools_;
  List<Member, Busy> signals_;
  std::uint64_t generation_ = 0;
};

}  // namespace takt::detail
