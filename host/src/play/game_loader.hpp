#pragma once

#include <memory>
#include <optional>

#include "files/file_watch.hpp"
#include "play/machine.hpp"
#include "play/running_game.hpp"
#include "takt/saves.hpp"

namespace takt::host {

/// Makes the game that runs on this machine alone, and replaces it: by a save, or by new code or content.
class GameLoader {
 public:
  /// Enters the first scene, or begins to load `--load`.
  explicit GameLoader(Machine& machine);

  /// Null until `--load` is done.
  [[nodiscard]] RunningGame* game() const noexcept { return game_.get(); }
  /// Of the game or, during a load, of the one to come.
  [[nodiscard]] Simulation& simulation() const noexcept {
    return (load_ ? load_->replacement.next : game_)->simulation;
  }

  /// For a save that a scene has asked for.
  void load(Save save) { to_load_ = std::move(save); }
  [[nodiscard]] bool loading() const noexcept { return to_load_ || load_; }
  /// From 0 to 1, once the load has begun.
  [[nodiscard]] std::optional<float> progress() const noexcept {
    return load_ ? std::optional{load_->loader->progress()} : std::nullopt;
  }
  /// Does a slice of the load. If it fails, the old game goes on.
  void load_on();
  void stop_loading() { load_.reset(); }
  /// Whether some load has given less than its save held.
  [[nodiscard]] bool fell_back() const noexcept { return fell_back_; }

  /// True once for each change of a scene library under `--watch`, or of the content in a development build.
  [[nodiscard]] bool rebuilt() { return watch_.changed(); }
  /// Brings a fresh world with the new code to this frame. If that fails, it says so and the old one stays.
  void reload();

  void close() { game_.reset(); }

 private:
  struct Load {
    explicit Load(std::unique_ptr<RunningGame>& current) : replacement(current) {}

    Replacement replacement;
    std::optional<SaveLoader> loader;
  };

  [[nodiscard]] std::unique_ptr<RunningGame> fresh_game(const Game& game, const ReplayHeader& header) const;
  [[nodiscard]] SessionOptions session_options() const;
  void begin_load(const Game& game, Save save, const std::string& source);
  void end_load();

  Machine& machine_;
  const Flags& flags_ = machine_.flags;
  std::optional<Replay> replay_;
  std::unique_ptr<RunningGame> game_;
  std::optional<Save> to_load_;
  std::optional<Load> load_;
  FileWatch watch_;
  bool fell_back_ = false;
};

}  // namespace takt::host
