#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "app/command_line.hpp"
#include "takt/saves/store.hpp"

namespace takt::host {

/// All that goes wrong in a run is logged at once. News is also shown to the player, above the game's
/// picture. A failure makes the run fail in the end.
class Reports {
 public:
  /// The arguments must outlive it.
  Reports(const Game& game, const Flags& flags, const Options& options) noexcept
      : game_(game), flags_(flags), options_(options) {}

  void tell(const SaveNews& news);
  /// Shows a sentence about a shared game, in place of the one before.
  void show(std::string line) {
    line_ = std::move(line);
    line_left_ = std::chrono::seconds{6};
  }
  /// The lines to show now. They start with the `lasting` one, unless that is `none`.
  [[nodiscard]] std::string banner(SaveCode lasting);

  void fail(const std::string& line);
  /// Also saves the replay, with `occasion` in its name.
  void fail(const std::exception& fault, const Replay& leading_there, const std::string& occasion = "fault");
  /// Calls `work`, and takes the `Error` that it throws for a failure.
  void guard(const std::function<void()>& work);
  /// Saves the replay, and gives a line that says where.
  [[nodiscard]] std::string keep(const Replay& replay, const std::string& occasion = "fault") const;
  [[nodiscard]] bool failed() const noexcept { return !failures_.empty(); }
  [[nodiscard]] const std::string& failures() const noexcept { return failures_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Shown {
    SaveCode code;
    Clock::duration left;
  };

  const Game& game_;
  const Flags& flags_;
  const Options& options_;
  std::vector<Shown> shown_;
  std::string line_;
  Clock::duration line_left_{};
  Clock::time_point last_{};
  std::string failures_;
};

}  // namespace takt::host
