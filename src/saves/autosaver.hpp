#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "saves/job_queue.hpp"

namespace takt::detail {

/// Decides when the running world is autosaved, and what its saves may replace. It touches no file.
class Autosaver {
 public:
  /// Gives `Save::of` the present frame.
  using Present = std::function<Save()>;

  explicit Autosaver(bool enabled) : enabled_(enabled) { begin(0); }

  /// For a new world. `in_slot` is the id of the autosave that its player could see.
  void begin(std::uint64_t in_slot);
  void begin_loaded(const Origin& origin, std::uint64_t in_slot);
  /// As `SaveStore::set_by_hand`.
  void set_by_hand(bool by_hand) noexcept;
  [[nodiscard]] bool by_hand() const noexcept { return by_hand_; }
  /// From now on, no autosave takes the slot.
  void disown() noexcept { own_ = false; }

  void before_frame(const Simulation& simulation, std::uint64_t in_slot);
  /// `played` is the number of frames since the last call. With 0, `present` works only in the frame of a
  /// checkpoint.
  void after_frame(const Simulation& simulation, const Present& present, std::int64_t played);
  /// Whether `after_frame` does more in this frame than to count it.
  [[nodiscard]] static bool acts_after(const Simulation& simulation);
  void quit(const Simulation& simulation, const Present& present);
  /// For when no more frames will run: makes the save of a checkpoint due that still waits for its first.
  void release();
  /// Drops that save.
  void distrust() noexcept { held_.reset(); }

  [[nodiscard]] std::vector<PendingSave> take_due() { return std::exchange(due_, {}); }
  /// After an autosave under this claim has been stored.
  void stored(const Claim& claim) noexcept;

  /// For a save that a scene has asked for.
  [[nodiscard]] PendingSave on_request(const Simulation& simulation, Save save, int slot);
  /// For a scene that erases the autosave.
  [[nodiscard]] Claim on_erase();

 private:
  // The last frame in which a menu covered the game. If the menu quits, that is the frame to save.
  struct Pause {
    std::int64_t frame = 0;
    std::int64_t checkpoint_frame = 0;
    Save outline{};
  };

  void note_pause(const Simulation& simulation);
  void save_pause(const Simulation& simulation, const Present& present);
  void follow_playthrough(const Simulation& simulation);
  [[nodiscard]] bool may_save(const Simulation& simulation) const;
  [[nodiscard]] bool has_begun(const Simulation& simulation, const Save& save) const;
  [[nodiscard]] PendingSave claimed(const Simulation& simulation, Save save);

  bool enabled_;
  bool own_ = true;
  bool by_hand_ = true;
  bool touched_ = true;  // some frame has been played by hand

  // Of the running world.
  Claim claim_;
  std::uint64_t playthrough_ = 0;
  bool unsaved_ = true;                // it was not loaded, and has not been in the slot
  std::optional<Checkpoint> reached_;  // the latest that was autosaved
  std::optional<PendingSave> held_;    // until the game has run a frame from it
  std::optional<Pause> pause_;
  std::optional<std::int64_t> saved_frame_;  // unless a frame has run since
  std::int64_t played_since_save_ = 0;

  std::vector<PendingSave> due_;
};

}  // namespace takt::detail
