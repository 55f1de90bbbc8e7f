#pragma once

#include <functional>
#include <string>

#include "takt/saves/save.hpp"
#include "takt/session.hpp"

namespace takt {

/// Brings a new simulation to where a save was made, by running its input again. Do not draw the simulation
/// or play its sounds meanwhile.
///
/// If the input no longer leads to the save's checksums and progress, the game goes on from that progress, or
/// else from the checkpoint. With neither that is an `Error`, as is a save of another game or of a newer
/// version. After an `Error`, drop the simulation.
class SaveLoader {
 public:
  /// Make the simulation with the seed and the rules of `save.replay.header`, and do not step it. It must
  /// outlive the loader. Messages call the save `source`.
  SaveLoader(Simulation& simulation, Save save, std::string source = "save");

  /// Runs frames, and asks `go_on` after each. True once the load is complete.
  bool advance(const std::function<bool()>& go_on);
  /// From 0 to 1.
  [[nodiscard]] float progress() const noexcept;

  /// Runs what is left, and gives the value for `SessionOptions::loaded`. Call it once.
  [[nodiscard]] LoadedGame finish();

 private:
  [[noreturn]] void refuse(const std::string& cause) const;
  [[nodiscard]] std::string try_resume(const Checkpoint& checkpoint);
  [[nodiscard]] bool step();
  void compare_progress();
  void arrive();
  void fall_back(const std::string& cause);

  Simulation* simulation_;
  Save save_;
  std::string source_;
  LoadReport report_;
  bool same_progress_ = false;
  std::string replayed_;
  enum class Stage : std::uint8_t { running, complete, over } stage_ = Stage::running;
};

}  // namespace takt
