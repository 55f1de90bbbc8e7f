#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "takt/checkpoint.hpp"
#include "takt/containers.hpp"
#include "takt/detail/list.hpp"
#include "takt/task.hpp"
#include "takt/time.hpp"

// Saving as game logic sees it. It lies in the world, and so rewinds.

namespace takt {
namespace detail {
class SaveDesk;
}

/// A slot that holds a save.
struct SaveSlot {  // NOLINT(bugprone-exception-escape): moving a string to another world allocates
  static constexpr int autosave = 0;              ///< the number of the slot that the loop writes by itself
  static constexpr int count = 100;               ///< numbers are below this
  static constexpr std::size_t name_limit = 256;  ///< in bytes

  int number = 0;
  string name{};
  Seconds played{};
  std::chrono::sys_seconds date{};
  bool has_previous = false;  ///< for `Saves::load_previous`
  string problem{};           ///< why it cannot be loaded, or empty
};

/// How a call of `Saves` ended.
struct SaveResult {  // NOLINT(bugprone-exception-escape): as above
  enum class Outcome : std::uint8_t {
    done,
    failed,
    loaded,  ///< the game was saved while this call waited, and has now been loaded from that save
  };

  Outcome outcome = Outcome::done;
  string cause{};  ///< of a failure, for the player

  [[nodiscard]] bool done() const noexcept { return outcome == Outcome::done; }
};

/// A scene's `saves()`. The loop's `SaveStore` does the work, and what it answers is recorded like input, so
/// a replay neither reads nor writes a slot. A slot number or a name past its limit is an `Error`.
class Saves {
 public:
  Saves() = default;
  Saves(const Saves&) = delete;
  Saves& operator=(const Saves&) = delete;

  /// After this frame, ends all scenes and tasks, makes the shared state anew and calls `Game::start` and
  /// `Game::resume`. It wins over a switch of scenes, and of several in a frame the last wins.
  /// It is an `Error` without `Game::resume`, and while the game is being rebuilt.
  void checkpoint(std::span<const std::byte> value);

  /// False before the first frame, and in a run with no `SaveStore`. The three calls below then fail at once.
  [[nodiscard]] bool available() const noexcept { return !listing_.empty(); }
  /// In the order of their numbers.
  [[nodiscard]] const vector<SaveSlot>& slots() const noexcept { return slots_; }
  /// Null if the slot is empty. The pointer lasts for this frame.
  [[nodiscard]] const SaveSlot* slot(int number) const noexcept;

  /// Saves the game as it is at the end of this frame, and ends once the file is safe on the disk.
  [[nodiscard]] Task<SaveResult> save(int slot, std::string_view name = {});
  /// Ends only if it fails. Otherwise the loop ends this world, and goes on with the loaded one.
  [[nodiscard]] Task<SaveResult> load(int slot);
  /// The same for the save that the slot's newest replaced.
  [[nodiscard]] Task<SaveResult> load_previous(int slot);
  /// Deletes both.
  [[nodiscard]] Task<SaveResult> erase(int slot);

  /// Why the latest save or autosave was not written. Empty if it was.
  [[nodiscard]] std::string_view failure() const noexcept { return failure_; }
  /// Set in the first frame after a load, and only then.
  [[nodiscard]] const std::optional<LoadReport>& loaded() const noexcept { return loaded_; }

 private:
  friend class detail::SaveDesk;

  enum class Verb : std::uint8_t { save, load, load_previous, erase };

  // A local of the task that waits. It is linked while it has no answer.
  struct Call : detail::Link<Call> {
    Verb verb = Verb::save;
    int slot = 0;
    string name;
    std::int64_t frame = 0;
    std::uint64_t id = 0;
    SaveResult result;
  };

  Task<SaveResult> call(Verb verb, int slot, string name);

  bool resumable_ = false;
  bool rebuilding_ = false;
  std::optional<vector<std::byte>> reached_;  // a checkpoint's value, until the frame ends
  detail::List<Call> calls_;
  std::uint64_t call_count_ = 0;  // since the last checkpoint
  vector<std::byte> listing_;     // what the next two were read from
  vector<SaveSlot> slots_;
  string failure_;
  std::optional<LoadReport> loaded_;
};

}  // namespace takt
