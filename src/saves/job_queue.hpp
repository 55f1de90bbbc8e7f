#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "saves/save_folder.hpp"
#include "takt/saves/store.hpp"

namespace takt::detail {

/// A save on its way to the disk.
struct PendingSave {
  Save save;
  Claim claim{};
  int slot = SaveSlot::autosave;
};

/// One piece of work on the folder, and what came of it.
struct SaveJob {
  enum class Kind : std::uint8_t { look, probe, store, erase, load, import, export_all };

  Kind kind = Kind::look;
  std::optional<std::uint64_t> call{};  ///< of the scene that waits for it
  SaveProtocol::Verb verb = SaveProtocol::Verb::save;
  int slot = SaveSlot::autosave;
  std::optional<Claim> claim{};       ///< for `erase`
  std::optional<PendingSave> save{};  ///< to store
  Bests bests{};                      ///< the same
  bool parked = false;                ///< those two are in the folder, but not yet in their places
  std::string bytes{};                ///< to import
  std::function<void(std::string)> receive{};
  std::function<void(SaveCode, Save)> receive_save{};  ///< for a `load` that no scene waits for

  Trouble trouble{};
  Save loaded{};
  Bundle exported{};
  SaveFolder::Contents contents{};  ///< afterwards
  std::vector<SaveCode> news{};
};

/// Does one job at a time, in the order asked, and with the folder to itself.
class JobQueue {
 public:
  JobQueue(const Game& game, SaveStoreOptions options);

  /// Only while no job runs.
  [[nodiscard]] SaveFolder& folder() noexcept { return folder_; }
  /// Takes the place of an autosave by the same world that still waits, as on a slow disk.
  void push(SaveJob job);

  /// Moves the jobs on as far as they go now or, if `waits`, until all files are written that can be.
  /// Gives those that have ended.
  [[nodiscard]] std::vector<SaveJob> work(bool waits);
  /// For a folder that may not be had in time: leaves the saves that wait for it where the next copy finds
  /// them.
  void park();
  [[nodiscard]] bool idle() const noexcept { return waiting_.empty() && !running_.valid() && done_.empty(); }

 private:
  void take_flushed(std::vector<SaveJob>& ended);

  const SaveStoreOptions options_;
  SaveFolder folder_;  // all that the other thread uses

  // A job goes through these in turn.
  std::deque<SaveJob> waiting_;
  std::future<SaveJob> running_;
  std::deque<SaveJob> done_;  // but not yet flushed
};

}  // namespace takt::detail
