#pragma once

#include <memory>
#include <optional>
#include <string>

#include "graphics/renderer.hpp"
#include "platform/browser.hpp"
#include "platform/last_chance.hpp"
#include "play/machine.hpp"
#include "window/window.hpp"

namespace takt::host {

/// The loop: a hosted game from its first frame to its exit status.
class Run {
 public:
  /// Finds the faults of all files now, not after an hour's play. `program` is the running one's name.
  Run(Game game, Flags flags, Options options, const std::string& program);
  ~Run();

  /// Plays for one picture or, headless, until it must wait. False once the run is over.
  [[nodiscard]] bool tick();

  [[nodiscard]] const Machine& machine() const noexcept { return machine_; }

 private:
  [[nodiscard]] bool play_headless();
  [[nodiscard]] bool play_in_window();
  void obey_settings();
  void store_progress();
  [[nodiscard]] browser::Calls calls_of_the_page();
  void finish();

  Machine machine_;
  const Flags& flags_ = machine_.flags;
  std::unique_ptr<Play> play_;
  std::optional<Screenshots> screenshots_;
  LapTimer timer_;
  std::optional<Window> window_;
  std::optional<LastChance> last_chance_;
  bool over_ = false;
  bool leaving_ = false;
  Seconds dropped_{};
};

}  // namespace takt::host
