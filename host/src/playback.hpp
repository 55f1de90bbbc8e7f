#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command_line.hpp"
#include "library_watch.hpp"
#include "local_player.hpp"
#include "stopwatch.hpp"
#include "takt/script.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"

namespace takt::host {

/// One run of a game, with or without a window: where its input comes from, and all that is kept of it.
class Playback {
 public:
  /// It writes no file until the first `step`, or `finish`: a run that never starts changes none.
  Playback(Game game, const Flags& flags, const Options& options);

  /// Runs one frame, with `live` and the script's input together. Gives its fault, which has been printed and
  /// has left a replay.
  std::optional<Fault> step(const Input& live);

  /// The game has ended, the frames that were asked for have run, or the run is interrupted.
  [[nodiscard]] bool over() const;
  /// Under `--check`: whether any frame has had a watch.
  [[nodiscard]] bool watched() const noexcept { return watched_; }
  [[nodiscard]] bool faulted() const noexcept { return !faults_.empty(); }
  /// What `report` has printed.
  [[nodiscard]] const std::string& faults() const noexcept { return faults_; }
  /// Prints the fault, and saves the replay.
  void report(const std::exception& fault, const Replay& leading_there);

  [[nodiscard]] bool has_rewind_key() const noexcept { return flags_.rewind_key; }

  /// For `--watch`: true once for each change of a scene library.
  [[nodiscard]] bool rebuilt() { return watch_ && watch_->rebuilt(); }
  /// Brings a fresh world with the new code to this frame. If that fails, it says so and the old one stays.
  void reload();

  /// Closes the files that the run writes.
  void finish();
  /// Ends the game, whose scenes may still fail as they leave. After this, ask only about faults.
  void close();

  [[nodiscard]] Simulation& simulation() const noexcept { return timeline_->simulation; }
  [[nodiscard]] Session& session() const noexcept { return *timeline_->session; }
  [[nodiscard]] std::int64_t frame() const noexcept { return session().frame(); }
  /// It has served the requests of each live frame.
  [[nodiscard]] LocalPlayer& player() noexcept { return player_; }

  Stopwatch logic;

 private:
  /// All that a reload replaces.
  struct Timeline {
    Timeline(Game game, const WorldOptions& world_options, SessionOptions options, bool reloads);

    /// Before the first step. The session is made anew in its place, so references to it stay good.
    void record(const std::filesystem::path& file);

    std::optional<Snapshot> prepared;  // for a reload: the tracked variables, before any scene has run
    Simulation simulation;
    SessionOptions session_options;
    std::optional<Session> session;
  };

  [[nodiscard]] std::unique_ptr<Timeline> fresh_timeline(const Game& game) const;
  [[nodiscard]] Game game_with_listed_scenes() const;
  void load_input();
  void open_outputs();
  void replace_timeline(const Game& game, const Replay& past, bool records);
  [[nodiscard]] std::string save_replay_of_fault(const Replay& replay) const;

  Game game_;  // with its built-in scenes
  Flags flags_;
  HistoryOptions history_;
  std::size_t memory_limit_;
  bool shipping_;
  bool rewinds_;
  std::vector<Drain> drains_;
  LocalPlayer player_;
  std::unique_ptr<Executor> executor_;
  std::shared_ptr<HeapGuard> guard_;
  std::shared_ptr<detail::HeapWatch> heap_watch_;
  std::optional<Script> script_;
  std::optional<Replay> replay_;
  Rules rules_ = WorldOptions{}.rules;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<LibraryWatch> watch_;
  std::string faults_;
  bool outputs_open_ = false;
  bool recording_ = false;
  bool watched_ = false;
};

}  // namespace takt::host
