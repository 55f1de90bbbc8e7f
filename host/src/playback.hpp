#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "command_line.hpp"
#include "library_watch.hpp"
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
  Playback(Game game, const Flags& flags, const Options& options);

  /// Runs one frame, with `live` and the script's input together. Gives its fault, which has been printed and
  /// has left a replay.
  std::optional<Fault> step(const Input& live);

  /// The game has ended, or the frames that were asked for have run.
  [[nodiscard]] bool over() const;
  /// Under `--check`: whether any frame has had a watch.
  [[nodiscard]] bool watched() const noexcept { return watched_; }
  [[nodiscard]] bool faulted() const noexcept { return faulted_; }

  /// For `--watch`: true once for each change of a scene library.
  [[nodiscard]] bool rebuilt() { return watch_ && watch_->rebuilt(); }
  /// Brings a fresh world with the new code to this frame. If that fails, it says so and the old one stays.
  void reload();

  /// Closes the files that the run writes.
  void finish();
  /// Ends the game, whose scenes may still fail as they leave. After this, ask only `faulted()`.
  void close();

  [[nodiscard]] Simulation& simulation() const noexcept { return timeline_->simulation; }
  [[nodiscard]] Session& session() const noexcept { return timeline_->session; }
  [[nodiscard]] std::int64_t frame() const noexcept { return session().frame(); }

  Stopwatch logic;

 private:
  /// All that a reload replaces.
  struct Timeline {
    Timeline(Game game, const WorldOptions& world_options, SessionOptions options);

    Simulation simulation;
    Session session;
  };

  [[nodiscard]] std::unique_ptr<Timeline> fresh_timeline(const Game& game,
                                                         const std::filesystem::path& record) const;
  [[nodiscard]] Game game_with_listed_scenes() const;
  void load_input();
  void report(const Fault& fault, const Replay& leading_there);
  [[nodiscard]] std::string save_replay_of_fault(const Replay& replay) const;

  Game game_;  // with its built-in scenes
  Flags flags_;
  HistoryOptions history_;
  std::size_t memory_limit_;
  std::unique_ptr<Executor> executor_;
  std::shared_ptr<HeapGuard> guard_;
  std::shared_ptr<detail::HeapWatch> heap_watch_;
  std::optional<Script> script_;
  std::optional<Replay> replay_;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<LibraryWatch> watch_;
  bool faulted_ = false;
  bool watched_ = false;
};

}  // namespace takt::host
