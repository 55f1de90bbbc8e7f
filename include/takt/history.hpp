#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "takt/detail/rewind/keyframes.hpp"
#include "takt/input_log.hpp"
#include "takt/stepper.hpp"

namespace takt {

struct HistoryOptions {
  /// In bytes, for snapshots and inputs together. To stay within it, snapshots are dropped, except the first.
  /// Inputs are never dropped. Nor are the inbox's results, which do not count against the budget.
#ifdef __EMSCRIPTEN__
  std::size_t memory_budget = std::size_t{64} << 20U;
#else
  std::size_t memory_budget = std::size_t{256} << 20U;
#endif
};

/// A world's past: every frame's input and some snapshots, from which it can bring back any frame.
/// Where little changes, a snapshot is kept as its difference from the one before.
template <class In>
class History {
 public:
  /// Begins at the world's present frame, with a snapshot. A budget too small for that is an `Error`.
  explicit History(Stepper<In> stepper, const HistoryOptions& options = {})
      : stepper_(std::move(stepper)),
        inputs_(stepper_.world().frame()),
        keyframes_(stepper_.world(), options.memory_budget) {}

  /// Runs and records the next frame, with the results that are waiting in the inbox. After a seek back, it
  /// drops the frames that came later. A frame with a fault is recorded before the fault is reported. If the
  /// step function throws before the frame has run, what it did is undone.
  void step(const In& input) { step(input, stepper_.collect()); }

  /// The same, with the given deliveries. They must not point into this history's own `inputs()`.
  void step(const In& input, Deliveries deliveries) {
    keyframes_.begin_frame();
    const In copy = input;  // it may be one of those dropped
    const detail::Outcome outcome = attempt_frame(stepper_, copy, deliveries);
    if (outcome.advanced) {
      inputs_.truncate(frame());
      inputs_.push(copy, deliveries);
    }
    keyframes_.end_frame(outcome, stepper_, inputs_);
    outcome.report(stepper_.world());
  }

  /// Puts the world at the end of any frame from `first_frame()` to `last_frame()`. Any other is an `Error`.
  /// It restores a snapshot and runs frames again from there. It also does some work in advance, so that a
  /// series of small seeks back has no spikes. Faults in those frames are not reported a second time.
  void seek(std::int64_t target) { try_seek(target, {}); }

  /// As `seek`, for a loop that must not stall. During a long seek it calls `go_on` after each frame. If that
  /// returns false, it puts the world back as it was and returns false. The next call continues the work,
  /// unless a `step` comes first.
  bool try_seek(std::int64_t target, const std::function<bool()>& go_on) {
    detail::check_frame("History::seek()", target, first_frame(), last_frame());
    return keyframes_.seek(target, detail::rerun_of(stepper_, inputs_), go_on);
  }

  [[nodiscard]] std::int64_t frame() const noexcept { return keyframes_.present(); }
  [[nodiscard]] std::int64_t first_frame() const noexcept { return inputs_.first_frame(); }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return inputs_.last_frame(); }

  /// Enough to bring a fresh world to any of these frames.
  [[nodiscard]] const InputLog<In>& inputs() const noexcept { return inputs_; }

  /// The bytes that count against the budget. This leaves out the inbox's results (see `inputs().memory()`),
  /// constant data, and scratch memory of up to three snapshots, or five while a `try_seek` is unfinished.
  [[nodiscard]] std::size_t memory() const noexcept {
    return keyframes_.memory() + inputs_.memory_of_inputs();
  }

 private:
  Stepper<In> stepper_;
  InputLog<In> inputs_;
  detail::Keyframes keyframes_;
};

}  // namespace takt
