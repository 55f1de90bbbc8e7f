#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "takt/detail/saved_frames.hpp"
#include "takt/stepper.hpp"

namespace takt {

struct RollbackOptions {
  /// The most frames that may be saved at once. It bounds the memory of a game that forgets to confirm.
  std::size_t max_saved_frames = 128;
};

/// The calls that a rollback networking library asks of a game. `In` holds every player's input for one
/// frame. Once warm, none of them allocates.
template <class In>
class Rollback {
 public:
  /// The world's present frame counts as confirmed.
  explicit Rollback(Stepper<In> stepper, const RollbackOptions& options = {})
      : stepper_(std::move(stepper)), saves_(stepper_.world(), options.max_saved_frames) {}

  /// Saves the present frame and returns its number, which is all that the library need keep as its state.
  std::int64_t save() { return saves_.save(); }

  /// Goes back to a saved frame, and drops the later ones. Any other frame, or one before the confirmed
  /// frame, is an `Error`.
  void load(std::int64_t frame) { saves_.load(frame); }

  /// Runs one frame, on real or guessed input. A wrong guess may cause a fault that the real input does not,
  /// so faults wait for `confirm`. The inbox is not asked: peers must agree on deliveries as they do on
  /// input.
  void advance(const In& input, Deliveries deliveries = {}) {
    saves_.note(stepper_.attempt(input, deliveries));
  }

  /// `World::checksum()` of a saved frame.
  [[nodiscard]] std::uint64_t checksum(std::int64_t frame) const { return saves_.checksum(frame); }

  /// Promises that the frames up to this one ran on real input, and frees the saves before it. Then reports
  /// their faults as `World::step` would; if one is thrown, the next call goes on with the rest.
  /// A frame that has not run is an `Error`, and one that is confirmed already changes nothing.
  void confirm(std::int64_t frame) { saves_.confirm(frame); }

  [[nodiscard]] std::int64_t frame() const noexcept { return stepper_.world().frame(); }
  [[nodiscard]] std::int64_t confirmed_frame() const noexcept { return saves_.confirmed(); }

 private:
  Stepper<In> stepper_;
  detail::SavedFrames saves_;
};

}  // namespace takt
