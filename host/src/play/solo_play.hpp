#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "play/game_loader.hpp"
#include "takt/pacer.hpp"

namespace takt::host {

/// A game on this machine alone, which can be rewound, replayed, reloaded, saved and loaded.
class SoloPlay final : public Play {
 public:
  explicit SoloPlay(Machine& machine) : loader(machine), machine_(machine) {}

  Update update(Seconds elapsed, Frontend& frontend) override;
  [[nodiscard]] View view() const override;
  [[nodiscard]] Replay recording() const override { return session().recording(); }
  void autosave() override;
  void finish() override;
  void close() override;

  /// Runs one frame on `live` and the script's input. Gives its fault, which has been added to the machine's.
  std::optional<Fault> step(const Input& live);
  /// The game has ended, the frames that were asked for have run, or the run is interrupted.
  [[nodiscard]] bool over() const;
  [[nodiscard]] Session& session() const noexcept { return *loader.game()->session; }

  GameLoader loader;
  /// Called before each live frame, to add deliveries to it or to change its input.
  std::function<void(Input&, std::vector<Delivery>&)> before_frame;

 private:
  using Clock = std::chrono::steady_clock;

  Motion advance(Frontend& frontend, Clock::time_point limit);
  Motion step_on(Frontend& frontend);
  Motion step_back(Frontend& frontend, Clock::time_point limit);
  void keep_loaded_file() const;

  Machine& machine_;
  const Flags& flags_ = machine_.flags;
  Pacer pacer_{machine_.game.frames_per_second};
  Motion motion_ = Motion::still;
  bool updating_ = false;        // the game's own code may be running, so it is in no state to be saved
  bool rewind_refused_ = false;  // until the player has let go of the key
};

}  // namespace takt::host
