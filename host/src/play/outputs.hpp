#pragma once

#include <functional>
#include <optional>

#include "app/command_line.hpp"
#include "play/reports.hpp"
#include "takt/session.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"

namespace takt::host {

/// The files that flags have a run write frame by frame. One that fails is given up: the player is told, and
/// the game goes on.
class Outputs {
 public:
  /// The arguments must outlive it. It touches no file yet, so a run that never starts changes none.
  Outputs(const Flags& flags, Reports& reports) noexcept : flags_(flags), reports_(reports) {}

  /// Only the first call counts, and gives true. A network game has no `session`, and records by itself.
  /// In a headless run, which is made for its files, a failure is an `Error`.
  bool open(Simulation& simulation, Session* session);
  /// For a game that takes the place of the one before.
  void follow(Simulation& simulation, Session& session);
  void add_frame(const Simulation& simulation);
  /// Whether `open` or `add_frame` has work to do.
  [[nodiscard]] bool wants_frames() const noexcept {
    return !open_ || waveform_ || !flags_.fingerprints.empty();
  }
  void finish(const Simulation& simulation, Session* session);

  void lose_recording(const RecordingStopped& error) {
    recording_ = try_to([&] { throw error; });
  }
  [[nodiscard]] bool any_lost() const noexcept { return lost_; }

 private:
  bool try_to(const std::function<void()>& write);

  const Flags& flags_;
  Reports& reports_;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::string fingerprints_;
  bool open_ = false;
  bool recording_ = false;
  bool lost_ = false;
};

}  // namespace takt::host
