#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "takt/detail/rewind/saved_frames.hpp"
#include "takt/stepper.hpp"

namespace takt {

struct RollbackOptions {
  /// The most frames that may be saved at once. It bounds the memory of a game that forgets to confirm.
  std::size_t max_saved_frames = 128;
  /// For a library that does not say which frames are confirmed: the most that it runs on guesses. Each
  /// `save` then ends by confirming the frame that lies one more than this behind.
  std::optional<int> window{};
  /// What `Rollback::checksum` gives, in place of `World::checksum()`. Have it call `Simulation::checksum()`,
  /// which covers the scenes.
  std::function<std::uint64_t()> checksum{};
  /// Called once for each frame that is confirmed, in order. For the call, the world stands at the end of
  /// that frame, so save every frame. Test `finished()` here, and do what
  /// cannot be undone. It must not change the world, or call the `Rollback`.
  std::function<void()> confirmed{};
  /// Asked as a frame is saved: whether `confirmed` would have anything to do in it. If not, that call is
  /// left out, and with it two restores.
  std::function<bool()> needs_confirmed{};
  /// For a large world: `save` copies it only as often as pays, by the times that it measures, and `load`
  /// runs the frames since the last copy again. Those inputs are kept, so `In` must be a value, not a view.
  bool sparse = false;
};

/// The calls that a rollback networking library asks of a game. `In` holds every player's input for one
/// frame. Once warm, none of them allocates.
template <class In>
class Rollback {
 public:
  /// The world's present frame counts as confirmed.
  explicit Rollback(Stepper<In> stepper, const RollbackOptions& options = {})
      : stepper_(std::move(stepper)), window_(options.window), saves_(stepper_.world(), options) {
    if (options.sparse && !std::copyable<In>)
      detail::fail("RollbackOptions::sparse needs an input that can be copied.");
    if (window_.value_or(0) < 0) detail::fail("RollbackOptions::window must not be negative.");
  }

  /// Saves the present frame and returns its number, which is all that the library need keep as its state.
  std::int64_t save() {
    const std::int64_t saved = saves_.save();
    if (window_) confirm(saved - *window_ - 1);
    return saved;
  }

  /// Goes back to a saved frame, and drops the later ones. Any other frame, or one before the confirmed
  /// frame, is an `Error`.
  void load(std::int64_t frame) {
    saves_.load_copy_for(frame);
    while (!kept_.empty() && kept_.back().frame > frame) kept_.pop_back();
    for (const Kept& kept : kept_) {
      const auto step = [&] { return attempt_frame(stepper_, kept.input, kept.deliveries); };
      if (kept.frame > this->frame()) saves_.run_again(std::cref(step));
    }
  }

  /// Runs one frame, on real or guessed input. A wrong guess may cause a fault that the real input does not,
  /// so faults wait for `confirm`. The inbox is not asked: peers must agree on deliveries as they do on
  /// input. False if the frame has a fault.
  bool advance(const In& input, Deliveries deliveries = {}) {
    const auto step = [&] { return attempt_frame(stepper_, input, deliveries); };
    const bool sound = saves_.run(std::cref(step));
    if constexpr (std::copyable<In>) {
      const std::int64_t first = saves_.runs_again_after().value_or(frame());
      kept_.erase(kept_.begin(), std::ranges::upper_bound(kept_, first, {}, &Kept::frame));
      if (frame() > first) kept_.push_back({frame(), input, {deliveries.begin(), deliveries.end()}});
    }
    return sound;
  }

  /// `World::checksum()` of a saved frame, or the options' checksum.
  [[nodiscard]] std::uint64_t checksum(std::int64_t frame) const { return saves_.checksum(frame); }

  /// Promises that the frames up to this one ran on real input, and frees the saves before it. Then reports
  /// their faults as `World::step` would; if one is thrown, the next call goes on with the rest.
  /// A frame that has not run is an `Error`, and one that is confirmed already changes nothing.
  void confirm(std::int64_t frame) { saves_.confirm(frame); }

  [[nodiscard]] std::int64_t frame() const noexcept { return stepper_.world().frame(); }
  [[nodiscard]] std::int64_t confirmed_frame() const noexcept { return saves_.confirmed(); }

 private:
  struct Kept {
    std::int64_t frame;
    In input;
    std::vector<Delivery> deliveries;
  };

  Stepper<In> stepper_;
  std::optional<int> window_;
  detail::SavedFrames saves_;
  std::vector<Kept> kept_;  // the frames that `load` may run again
};

}  // namespace takt
