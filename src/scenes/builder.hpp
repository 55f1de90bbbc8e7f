#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "scenes/playthrough.hpp"
#include "takt/checkpoint.hpp"
#include "takt/containers.hpp"
#include "takt/detail/scenes/scene_base.hpp"
#include "takt/detail/signals/member.hpp"

namespace takt {
class Simulation;
}

namespace takt::detail {

struct NamedScene;

/// Builds a game in its world, and at a checkpoint takes it down and builds it again. Playing on and loading
/// both end in `rebuild`, from the same bytes, which is why they agree. It lies in the world.
class Builder {
 public:
  /// `first` and `sharing` must outlive the world.
  Builder(Simulation& simulation, const NamedScene& first, const NamedScene& sharing) noexcept
      : simulation_(simulation), first_(first), sharing_(sharing) {}

  /// The director must be the last thing that was made in the root scope.
  void build();
  /// After a frame's tasks: switches scenes or passes a checkpoint, and asks for the progress if that is due.
  void end_frame(Playthrough::Place before);
  void resume(const Checkpoint& checkpoint);

  [[nodiscard]] std::int64_t checkpoint_frame() const noexcept { return checkpoint_.frame; }
  [[nodiscard]] std::optional<Checkpoint> checkpoint() const { return checkpoint_.get(); }
  /// Makes it fit to start a shared game. It need have no more than its value and its version.
  [[nodiscard]] Checkpoint for_sharing(Checkpoint checkpoint) const;

  /// What `Game::progress` says now. It passes on what that throws.
  [[nodiscard]] std::optional<Checkpoint> ask_progress() const;
  /// The last value that it gave after a frame, since the checkpoint.
  [[nodiscard]] std::optional<Checkpoint> standing_progress() const { return progress_.get(); }
  [[nodiscard]] std::int64_t standing_progress_frame() const noexcept { return progress_.frame; }
  /// For a load, which knows of a later value than the frames that it ran have asked for.
  void set_standing_progress(const Checkpoint& progress) { progress_.set(progress); }

  /// What the outbox in this place of the shared state held when the last frame reached a checkpoint, or
  /// null.
  [[nodiscard]] const Object* unread_of(const Member& outbox) const noexcept;

  Playthrough playthrough;
  /// `Game::prepare` has made tasks, scopes or signals. No checkpoint holds their state.
  bool prepared_state = false;
  bool joined = false;  ///< the game is another player's, so no `SaveStore` takes it for this player's own

 private:
  /// A `Checkpoint` in the world, if its frame is above 0.
  struct Kept {
    void set(const Checkpoint& checkpoint);
    [[nodiscard]] std::optional<Checkpoint> get() const;

    std::int64_t frame = 0;
    std::uint32_t game_version = 0;
    vector<std::byte> value;
    vector<std::byte> carried;
  };

  struct Unread {
    std::size_t place;
    Owned<> items;
  };

  [[nodiscard]] std::size_t place_in_shared(const Member& member) const noexcept;
  void keep_unread();
  void drop_unread();
  void pass_checkpoint();
  void note_progress();
  void set_up(const Checkpoint* checkpoint);
  void enter();
  void take_down();
  void rebuild(const Checkpoint& checkpoint);
  [[nodiscard]] std::vector<std::byte> pack_carried(bool music_paused) const;
  void unpack_carried(const Checkpoint& checkpoint);

  Simulation& simulation_;
  const NamedScene& first_;
  const NamedScene& sharing_;

  // What `set_up` made in the root scope: the objects from `newest_` up to `older_`, and the watches by id.
  Object* director_ = nullptr;
  Object* newest_ = nullptr;
  Object* older_ = nullptr;
  std::uint64_t watches_after_ = 0;
  std::uint64_t watches_until_ = 0;

  vector<Unread> unread_;
  Kept checkpoint_;
  Kept progress_;
  std::int64_t progress_due_ = 0;  // the frame after which to ask again
};

}  // namespace takt::detail
