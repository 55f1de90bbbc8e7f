#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "takt/error.hpp"
#include "takt/input_log.hpp"
#include "takt/snapshot.hpp"
#include "takt/stepper.hpp"

namespace takt::detail {

class FrameStore;

/// A seek would have overwritten memory that has escaped from the world, and has changed nothing.
struct SeekRefused : Error {
  using Error::Error;
};

/// Runs a frame again, in a world that is at the one before. Its faults have been reported the first time.
template <class In>
auto rerun_of(const Stepper<In>& stepper, const InputLog<In>& inputs) {
  return [&](std::int64_t frame) {
    const Outcome outcome = attempt_frame(stepper, inputs.input(frame), inputs.deliveries(frame));
    if (!outcome.advanced) outcome.report(stepper.world());
  };
}

/// A history's snapshots: the first frame's, and others that lie closer together the nearer they are to the
/// present frame.
class Keyframes {
 public:
  using Rerun = std::function<void(std::int64_t frame)>;

  Keyframes(World& world, std::size_t budget);
  Keyframes(Keyframes&& other) noexcept;
  Keyframes& operator=(Keyframes&& other) noexcept;
  ~Keyframes();

  /// The frame at which the world was left.
  [[nodiscard]] std::int64_t present() const noexcept { return present_; }
  [[nodiscard]] std::size_t memory() const noexcept;
  [[nodiscard]] std::size_t count() const noexcept;

  /// Before a new frame. Fails if something else has stepped or restored the world.
  void begin_frame();
  /// After it, and once it is in `inputs`. It replaces any later ones or, if it has not run, is undone. A
  /// frame with an error to report is not saved, lest a refused snapshot hide that error.
  template <class In>
  void end_frame(const Outcome& outcome, const Stepper<In>& stepper, const InputLog<In>& inputs) {
    if (outcome.advanced) return advance(inputs.memory_of_inputs(), !outcome.failed());
    seek(present_, rerun_of(stepper, inputs));
  }

  /// False if `go_on`, which may be empty, has put the rest of the work off. The world is then as it was.
  bool seek(std::int64_t target, const Rerun& rerun, const std::function<bool()>& go_on = {});

 private:
  /// A snapshot beside the keyframes, for a seek that is done in parts.
  struct Bookmark {
    std::int64_t frame = 0;
    Snapshot snapshot;
  };

  void advance(std::size_t reserved, bool may_save);
  bool load(Snapshot& snapshot);
  bool load(std::size_t index);
  void mark(std::optional<Bookmark>& bookmark);
  bool run_towards_target(const Rerun& rerun, const std::function<bool()>& go_on);
  bool prepare_rewind(const Rerun& rerun);

  void keep(std::int64_t goal);
  [[nodiscard]] bool overfull() const noexcept;
  [[nodiscard]] std::size_t least_useful(std::int64_t spared) const noexcept;
  void trim(std::int64_t spared);

  World* world_;
  std::size_t budget_;
  std::size_t reserved_ = 0;
  std::int64_t present_;
  std::int64_t focus_;     // where keyframes should be densest: the present frame, or a seek's target
  std::int64_t rest_ = 0;  // new frames to let pass before another is saved
  bool spoiled_ = false;   // the world holds none of these frames
  std::string harm_;       // why the last `load` failed
  std::unique_ptr<FrameStore> kept_;
  std::optional<Bookmark> origin_;
  std::optional<Bookmark> progress_;
};

}  // namespace takt::detail
