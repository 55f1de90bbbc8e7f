#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "takt/snapshot.hpp"

namespace takt {
class World;
}

namespace takt::detail {

/// A history's snapshots: the first frame's, and others that lie closer together the nearer they are to the
/// present frame.
class Keyframes {
 public:
  /// Runs the given frame again, in a world that is at the one before.
  using Rerun = std::function<void(std::int64_t frame)>;

  Keyframes(World& world, std::size_t budget);

  /// The frame at which the world was left.
  [[nodiscard]] std::int64_t present() const noexcept { return present_; }
  [[nodiscard]] std::size_t memory() const noexcept { return held_; }

  /// Fails if something else has stepped or restored the world.
  void check_undisturbed() const;

  /// The world has run a new frame, which replaces any later ones. The inputs now take `reserved` bytes.
  /// A frame with an error to report is not saved, lest a refused snapshot hide that error.
  void advance(std::size_t reserved, bool may_save);

  /// Until the next `advance` or `seek`, the world holds no frame of this timeline.
  void mark_spoiled() noexcept { spoiled_ = true; }

  void seek(std::int64_t target, const Rerun& rerun);

 private:
  struct Keyframe {
    std::int64_t frame;
    std::int64_t goal;  // later than `frame` while it is on its way to the middle of a gap
    std::unique_ptr<Snapshot> snapshot;
  };

  [[nodiscard]] std::size_t index_at(std::int64_t frame) const noexcept;
  [[nodiscard]] std::size_t least_useful() const noexcept;
  std::unique_ptr<Snapshot> take_out(std::size_t index);
  void keep(std::int64_t goal, std::unique_ptr<Snapshot> spare = nullptr);
  void trim();
  void run_to(std::int64_t frame, const Rerun& rerun);
  void prepare_rewind(const Rerun& rerun);

  World* world_;
  std::size_t budget_;
  std::size_t reserved_ = 0;
  std::size_t held_ = 0;
  std::size_t latest_capacity_ = 0;
  std::int64_t present_;
  bool spoiled_ = false;
  std::vector<Keyframe> kept_;  // by frame
};

}  // namespace takt::detail
