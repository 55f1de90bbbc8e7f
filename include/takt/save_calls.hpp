#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "takt/best.hpp"
#include "takt/checkpoint.hpp"
#include "takt/containers.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/map.hpp"
#include "takt/rules.hpp"
#include "takt/save_code.hpp"
#include "takt/task.hpp"
#include "takt/time.hpp"

// Saving as game logic sees it. It lies in the world, and so rewinds.

namespace takt {
namespace detail {
class SaveProtocol;
}

/// A slot that holds a save, or an autosave that was set aside.
struct SaveSlot {  // NOLINT(bugprone-exception-escape): moving a string to another world allocates
  static constexpr int autosave = 0;               ///< the number of the slot that the loop writes by itself
  static constexpr int count = 100;                ///< slots' numbers are below this
  static constexpr std::size_t name_limit = 1024;  ///< in bytes. A longer name is cut

  int number = 0;
  string name{};
  Seconds played{};  ///< in this playthrough, without the time in menus
  std::chrono::sys_seconds date{};
  bool has_previous = false;       ///< for `Saves::load_previous`
  string problem{};                ///< why it cannot be loaded, for the player, or empty
  SaveCode code = SaveCode::none;  ///< of the problem
};

/// How a call of `Saves` ended.
struct SaveResult {  // NOLINT(bugprone-exception-escape): as above
  enum class Outcome : std::uint8_t {
    done,
    failed,
    loaded,  ///< the game was saved while this call waited, and has now been loaded from that save
  };

  Outcome outcome = Outcome::done;
  string cause{};                  ///< of a failure, for the player
  SaveCode code = SaveCode::none;  ///< of a failure, for a game that has its own words

  [[nodiscard]] bool done() const noexcept { return outcome == Outcome::done; }
};

/// A scene's `saves()`. The loop's `SaveStore` does the work, and what it answers is recorded like input, so
/// a replay neither reads nor writes a slot. A slot number past its limit is an `Error`.
class Saves {
 public:
  Saves() = default;
  Saves(const Saves&) = delete;
  Saves& operator=(const Saves&) = delete;

  /// After this frame, ends all scenes and tasks, makes the shared state anew and calls `Game::start` and
  /// `Game::resume`. It wins over a switch of scenes, and of several in a frame the last wins. With nothing
  /// but menus open, it starts a new playthrough.
  /// It is an `Error` without `Game::resume`, and while the game is being rebuilt.
  void checkpoint(std::span<const std::byte> value);

  /// False before the first frame, and in a run with no `SaveStore`. The calls that wait then fail at once.
  [[nodiscard]] bool available() const noexcept { return !listing_.empty(); }
  /// In the order of their numbers.
  [[nodiscard]] const vector<SaveSlot>& slots() const noexcept { return slots_; }
  /// Null if the slot is empty. The pointer lasts for this frame.
  [[nodiscard]] const SaveSlot* slot(int number) const noexcept;

  /// The autosaves of other playthroughs, the latest first. Their numbers are for `load_aside`.
  [[nodiscard]] const vector<SaveSlot>& aside() const noexcept { return aside_; }
  /// Whether a new playthrough sets the old one aside. As `available`, but also false in replays and saves
  /// from before Takt 0.3. If you add "Start a new game?" to a released game, ask it only if this is true.
  [[nodiscard]] bool sets_aside() const noexcept { return sets_aside_; }
  /// Names the autosaves from now on, up to the next checkpoint, so that a player can tell them apart.
  void name_autosaves(std::string_view name);

  /// Saves the game as it is at the end of this frame, and ends once the file is safe on the disk.
  [[nodiscard]] Task<SaveResult> save(int slot, std::string_view name = {});
  /// Ends only if it fails. Otherwise the loop ends this world, and goes on with the loaded one.
  [[nodiscard]] Task<SaveResult> load(int slot);
  /// The same for the save that the slot's newest replaced.
  [[nodiscard]] Task<SaveResult> load_previous(int slot);
  /// The same for one of `aside()`. Its next autosave goes into the slot, whose save then goes aside.
  [[nodiscard]] Task<SaveResult> load_aside(int number);
  /// Deletes a slot's two saves. During play, `erase(SaveSlot::autosave)` deletes the autosave of this game,
  /// and never that of another.
  [[nodiscard]] Task<SaveResult> erase(int slot);

  /// Null until a score has been offered. The pointer lasts until the next `offer`, in this frame.
  [[nodiscard]] const Score* best(const Best& best) const;
  /// Makes this the best at once, unless it is worse. The loop then stores it, and no rewind takes that back.
  /// A number that is not finite is an `Error`, and so is a name past the limits of `Best`.
  void offer(const Best& best, double number = 1, std::string_view text = {});

  /// Why the game cannot be saved at present, for the player. Empty if it can.
  [[nodiscard]] std::string_view failure() const noexcept { return failure_; }
  [[nodiscard]] SaveCode failure_code() const noexcept { return failure_code_; }
  /// Set in the first frame after a load, and only then.
  [[nodiscard]] const std::optional<LoadReport>& loaded() const noexcept { return loaded_; }

 private:
  friend class detail::SaveProtocol;

  enum class Verb : std::uint8_t { save, load, load_previous, load_aside, erase };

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
  std::optional<Rules> next_rules_;
  detail::List<Call> calls_;
  std::uint64_t call_count_ = 0;  // since the last checkpoint
  string autosave_name_;
  std::optional<LoadReport> loaded_;

  vector<std::byte> listing_;  // what the rest of this group was read from
  vector<SaveSlot> slots_;
  vector<SaveSlot> aside_;
  bool sets_aside_ = false;
  string failure_;
  SaveCode failure_code_ = SaveCode::none;

  vector<std::byte> packed_bests_;  // what the next was read from
  map<string, Score, std::less<>> bests_;
  vector<std::byte> offered_;  // in this frame, packed alike
};

}  // namespace takt
