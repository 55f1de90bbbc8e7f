#pragma once

#include <cstdint>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/signals/member.hpp"

namespace takt {

class Pulse;
class Seat;
template <class T>
class Signal;

namespace detail {

/// Whether the current scope is a scene's, or lies below one.
bool reader_is_in_scene() noexcept;

class PulseWait final : public Wait {
 public:
  explicit PulseWait(const Pulse& pulse) noexcept;
  Poll poll(Line& line) override;
  [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept override;

 private:
  const Pulse* pulse_;
  Listener listener_;
};

}  // namespace detail

/// An event with no data. It is true for one lap: from the end of the phase that emitted it to the end of the
/// same phase in the next frame. So code that tests it once a frame sees it exactly once, in whichever phase.
///
/// `co_await pulse` completes at once if the pulse is true, unless it has already woken the caller (a task,
/// or one branch of an `any` or `all`) in this frame. A wait on a pulse that is destroyed never completes.
class Pulse final : public detail::Member {
 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Pulse() : Member(nullptr, Kind::pulse) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Pulse(Scope& scope) : Member(&scope, Kind::pulse) {}
  ~Pulse() { forget(seen_); }

  /// Takes effect when this phase ends. Several emits in a phase make one pulse.
  void emit() {
    mark_busy();
    emitted_ = true;
  }

  explicit operator bool() const noexcept {
    return live_ != 0 && visible() && (!for_scenes_only_ || detail::reader_is_in_scene());
  }

 private:
  template <class>
  friend class Signal;
  friend class Seat;
  friend class detail::PulseWait;
  friend detail::PulseWait as_wait(const Pulse& pulse) noexcept { return detail::PulseWait{pulse}; }

  Pulse(Scope& scope, const void* signal, detail::Awaited::Kind edge)
      : Member(&scope, Kind::pulse), edge_(edge), signal_(signal) {}

  bool end_phase(unsigned phase) noexcept override;
  void reappear() noexcept override;
  [[nodiscard]] Print print() const override {
    if (edge_ > detail::Awaited::Kind::pulse) return {};  // its `Signal` speaks for it
    return live_ != 0 ? Print{live_ + (256U * static_cast<unsigned>(edge_)), detail::label_of<Pulse>()}
                      : Print{};
  }
  bool latch(unsigned phase, bool emitted) noexcept;

  bool emitted_ = false;
  bool for_scenes_only_ = false;  // it is repeated for a scene that missed it, and all others have met it
  std::uint8_t live_ = 0;         // a bit for each phase of the last lap that emitted
  detail::Awaited::Kind edge_ = detail::Awaited::Kind::pulse;
  const void* signal_ = nullptr;  // the `Signal` or button that it is an edge of, for inspectors
  mutable detail::Seen seen_;
  mutable detail::List<detail::Listener> listeners_;
};

}  // namespace takt
