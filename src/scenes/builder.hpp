#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takt/checkpoint.hpp"
#include "takt/containers.hpp"
#include "takt/detail/scene_base.hpp"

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
  /// After a frame in which the game has reached a checkpoint.
  void pass_checkpoint();
  void resume(const Checkpoint& checkpoint);

  [[nodiscard]] std::int64_t checkpoint_frame() const noexcept { return frame_; }
  [[nodiscard]] std::optional<Checkpoint> checkpoint() const;

 private:
  void set_up(const Checkpoint* checkpoint);
  void enter();
  void take_down();
  void rebuild(const Checkpoint& checkpoint);
  [[nodiscard]] std::vector<std::byte> pack_carried() const;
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

  // The latest checkpoint, if `frame_` is above 0.
  std::int64_t frame_ = 0;
  std::uint32_t game_version_ = 0;
  vector<std::byte> value_;
  vector<std::byte> carried_;
};

}  // namespace takt::detail
