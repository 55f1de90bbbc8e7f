#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "takt/error.hpp"
#include "takt/snapshot.hpp"

namespace takt {
class World;
}

namespace takt::detail {

class KeyframeStore;

/// A seek would have overwritten memory that has escaped from the world, and has changed nothing.
struct SeekRefused : Error {
  using Error::Error;
};

/// A history's snapshots: the first frame's, and others that lie closer together the nearer they are to the
/// present frame.
class Keyframes {
 public:
  /// Runs the given frame again, in a world that is at the one before.
  using Rerun = std::function<void(std::int64_t frame)>;

  Keyframes(World& world, std::size_t budget);
  Keyframes(Keyframes&& other) noexcept;
  Keyframes& operator=(Keyframes&& other) noexcept;
  ~Keyframes();

  /// The frame at which the world was left.
  [[nodiscard]] std::int64_t present() const noexcept { return present_; }
  [[nodiscard]] std::size_t memory() const noexcept;
  [[nodiscard]] std::size_t count() const noexcept;

  /// Fails if something else has stepped or restored the world.
  void check_undisturbed() const;

  /// The world has run a new frame, which replaces any later ones. The inputs now take `reserved` bytes.
  /// A frame with an error to report is not saved, lest a refused snapshot hide that error.
  void advance(std::size_t reserved, bool may_save);

  /// Until the next `advance` or `seek`, the world holds no frame of this timeline.
  void mark_spoiled() noexcept { spoiled_ = true; }

  /// False if `go_on`, which may be empty, has put the rest of the work off. The world is then as it was.
  bool seek(std::int64_t target, const Rerun& rerun, const std::function<bool()>& go_on = {});

 private:
  /// A snapshot beside the keyframes, for a seek that is done in parts.
  struct Bookmark {
    std::int64_t frame = 0;
    Snapshot snapshot;
  };

  bool load(Snapshot& snapshot);
  bool load(std::size_t index);
  void mark(std::optional<Bookmark>& bookmark);
  bool run_towards_target(const Rerun& rerun, const std::function<bool()>& go_on);
  bool prepare_rewind(const Rerun& rerun);

  void keep(std::int64_t goal);
  [[nodiscard]] bool overfull() const noexcept;
  [[nodiscard]] std::size_t least_useful(std::int64_t spared) const noexcept;
  void trim(std::int64_t spared);

  World* world_;
  std::size_t budget_;
  std::size_t reserved_ = 0;
  std::int64_t present_;
  std::int64_t focus_;     // where keyframes should be densest: the present frame, or a seek's target
  std::int64_t rest_ = 0;  // new frames to let pass before another is saved
  bool spoiled_ = false;
  std::string harm_;  // why the last `load` failed
  std::unique_ptr<KeyframeStore> kept_;
  std::optional<Bookmark> origin_;
  std::optional<Bookmark> progress_;
};

}  // namespace takt::detail
