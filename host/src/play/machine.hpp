#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "audio/speaker.hpp"
#include "input/scripted_input.hpp"
#include "play/local_player.hpp"
#include "play/outputs.hpp"
#include "play/play.hpp"
#include "play/stopwatch.hpp"

namespace takt::host {

/// All that this machine has for a run, whichever `Play` is on: the player's input, settings and saves, the
/// speaker, and the files that flags name.
class Machine {
 public:
  /// Reads the script, the settings and the slots.
  Machine(Game its_game, Flags its_flags, Options its_options);

  /// With the scenes that `--scenes` lists.
  [[nodiscard]] Game listed_game() const;
  /// For a copy of the game that has read its files again.
  void take_content(const Game& renewed);
  [[nodiscard]] WorldOptions world_options(std::uint64_t seed) const noexcept;
  /// Of `--frames`, or else of a headless run's script.
  [[nodiscard]] std::optional<std::int64_t> last_frame() const noexcept;

  /// `live`, with the script's input for that frame.
  [[nodiscard]] Input input_for(std::int64_t frame, const Input& live);
  /// Does what cannot be taken back, for a live frame that no input can change.
  void act_on(Simulation& simulation, std::span<const SeatRequest> requests, bool by_hand);
  /// Autosaves by `quit`, and writes `--save`. A game that is not `whole` leaves the saves as they are.
  void write_saves(bool whole, const std::function<void(SaveStore&)>& quit,
                   const std::function<Save()>& present);

  /// Null if nothing can be heard.
  [[nodiscard]] Mixer* mixer() noexcept { return speaker ? speaker->mixer() : nullptr; }
  /// What the window tells the player now about saves, settings and recordings.
  [[nodiscard]] std::string banner();
  /// The settings and the saves.
  [[nodiscard]] std::vector<std::filesystem::path> players_files() const;

  Game game;  ///< with its built-in scenes. Only its content changes
  int content_revision = 0;
  const Flags flags;
  const Options options;
  Reports reports{game, flags, options};
  Outputs outputs{flags, reports};
  ScriptedInput input;
  const std::filesystem::path folder;  ///< the player's, if anything is kept there
  LocalPlayer player;
  std::optional<SaveStore> store;
  std::optional<Speaker> speaker;  ///< only with a window
  Stopwatch logic;

 private:
  void open_store();
  void pass_on_news();

  std::shared_ptr<HeapGuard> guard_;
  std::unique_ptr<Executor> executor_;
};

}  // namespace takt::host
