#pragma once

#include <memory>
#include <optional>

#include "library_watch.hpp"
#include "play.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"

namespace takt::host {

/// A run on this machine alone, which can be rewound, replayed and reloaded.
class Playback final : public Play {
 public:
  /// It writes no file until the first `step`, or `finish`: a run that never starts changes none.
  Playback(Game game, const Flags& flags, const Options& options);

  [[nodiscard]] bool ready() override { return true; }
  std::optional<Fault> step(const Input& live) override;
  [[nodiscard]] bool over() const override;

  [[nodiscard]] bool outdated() override { return rebuilt(); }
  void renew() override { reload(); }
  /// For `--watch`: true once for each change of a scene library.
  [[nodiscard]] bool rebuilt() { return watch_ && watch_->rebuilt(); }
  /// Brings a fresh world with the new code to this frame. If that fails, it says so and the old one stays.
  void reload();

  void finish() override;
  void close() override;

  [[nodiscard]] Simulation& simulation() const override { return timeline_->simulation; }
  [[nodiscard]] Session& session() const noexcept { return *timeline_->session; }
  [[nodiscard]] Session* past() const override { return &session(); }
  [[nodiscard]] Replay recording() const override { return session().recording(); }
  [[nodiscard]] Notice notice() const override { return {}; }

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
  void load_replay();
  void open_outputs();
  void replace_timeline(const Game& game, const Replay& past, bool records);

  HistoryOptions history_;
  bool rewinds_;
  WorldOptions world_options_;
  std::shared_ptr<HeapGuard> guard_;
  std::shared_ptr<detail::HeapWatch> heap_watch_;
  std::optional<Replay> replay_;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<LibraryWatch> watch_;
  bool outputs_open_ = false;
  bool recording_ = false;
  bool watched_ = false;  // under `--check`: some frame has had a watch
};

}  // namespace takt::host
