#pragma once

#include <memory>
#include <optional>

#include "fingerprint_log.hpp"
#include "library_watch.hpp"
#include "play.hpp"
#include "takt/saves.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"
#include "timeline.hpp"

namespace takt::host {

/// A run on this machine alone, which can be rewound, replayed, reloaded, saved and loaded.
class Playback final : public Play {
 public:
  /// It writes no file until the first `step`, or `finish`: a run that never starts changes none.
  Playback(Game game, const Flags& flags, const Options& options);

  [[nodiscard]] bool ready() override { return !loading() && !over(); }
  std::optional<Fault> step(const Input& live) override;
  [[nodiscard]] bool over() const override;

  [[nodiscard]] bool outdated() override { return loading() || rebuilt(); }
  void renew() override {
    const auto running = enter_frame();
    loading() ? load_on() : reload();
  }
  [[nodiscard]] bool loading() const override { return to_load_ || load_; }
  /// For `--watch`: true once for each change of a scene library.
  [[nodiscard]] bool rebuilt() { return watch_ && watch_->rebuilt(); }
  /// Brings a fresh world with the new code to this frame. If that fails, it says so and the old one stays.
  void reload();

  void autosave() override;
  void finish() override;
  void close() override;

  [[nodiscard]] Simulation& simulation() const override {
    return (load_ ? load_->handover.next : timeline_)->simulation;
  }
  [[nodiscard]] Session& session() const noexcept { return *timeline_->session; }
  [[nodiscard]] Session* past() const override { return load_ ? nullptr : &session(); }
  [[nodiscard]] Replay recording() const override { return session().recording(); }
  [[nodiscard]] Notice notice() const override;

 private:
  struct Load {
    explicit Load(std::unique_ptr<Timeline>& current) : handover(current) {}

    Handover handover;
    std::optional<SaveLoader> loader;
  };

  [[nodiscard]] std::unique_ptr<Timeline> fresh_timeline(const Game& game, const ReplayHeader& header);
  [[nodiscard]] SessionOptions session_options() const;
  void load_replay();
  void open_outputs();
  void replace_timeline(const Game& game, const Replay& past, bool records);
  void begin_load(const Game& game, Save save, const std::string& source);
  void load_on();
  void check_heap();
  void end_load();
  void write_saves();
  void keep_loaded_file() const;

  HistoryOptions history_;
  bool rewinds_;
  std::optional<Replay> replay_;
  std::optional<Waveform> waveform_;
  std::optional<Trace> trace_;
  std::unique_ptr<Timeline> timeline_;  // null until `--load` is done
  std::optional<Save> to_load_;         // as a scene has asked
  std::optional<Load> load_;
  std::optional<LibraryWatch> watch_;
  bool outputs_open_ = false;
  bool recording_ = false;
  bool checks_heap_;
  bool fell_back_ = false;  // some load has given less than its save held
  FingerprintLog fingerprints_;
};

}  // namespace takt::host
