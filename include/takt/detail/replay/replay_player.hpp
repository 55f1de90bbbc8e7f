#pragma once

#include <optional>

#include "takt/divergence.hpp"
#include "takt/replay.hpp"
#include "takt/stepper.hpp"

namespace takt::detail {

/// Runs a replay's frames in a simulation: to show it, to load a save, or to catch up after a reload. It only
/// refers to the two, and the simulation's frame is its position.
class ReplayPlayer {
 public:
  ReplayPlayer(Simulation& simulation, const Replay& replay) noexcept
      : simulation_(simulation), replay_(replay) {}

  /// An `Error` unless the replay is of the simulation's game, rate and seed.
  void check_fit() const;
  /// Switches the world to the replay's rules, of which its maker may not have known. True if they differed.
  bool adopt_rules() const noexcept;  // NOLINT(modernize-use-nodiscard): few care

  [[nodiscard]] bool has_next() const noexcept;
  /// Gives `run` the next frame's input and deliveries.
  template <class Run>
  Outcome step(Run run) const {
    return run(replay_.inputs.input(frame() + 1), replay_.inputs.deliveries(frame() + 1));
  }

  /// Whether the present frame has the recorded checksum. Nothing if it has none.
  [[nodiscard]] std::optional<bool> agrees() const;
  /// If it does not agree, or the game has finished too soon. `hint` ends the message.
  [[nodiscard]] std::optional<Divergence> divergence(const char* hint) const;

 private:
  [[nodiscard]] std::int64_t frame() const noexcept;

  Simulation& simulation_;
  const Replay& replay_;
};

}  // namespace takt::detail
