#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "takt/detail/replay/outcome.hpp"

namespace takt {
struct RollbackOptions;
}

namespace takt::detail {

class FrameStore;

/// The part of `Rollback` that does not depend on the type of the input. A frame is *saved* if it can be
/// loaded. Unless the saves are sparse, each also has a *copy* of the world.
class SavedFrames {
 public:
  SavedFrames(World& world, const RollbackOptions& options);
  SavedFrames(SavedFrames&& other) noexcept;
  SavedFrames& operator=(SavedFrames&& other) noexcept;
  ~SavedFrames();

  std::int64_t save();
  /// Restores the last copy that leads to this frame. The caller runs the frames in between, by `run_again`.
  void load_copy_for(std::int64_t frame);
  /// True unless it has failed. The failure waits for `confirm`.
  bool run(const std::function<Outcome()>& frame);
  void run_again(const std::function<Outcome()>& frame);
  void confirm(std::int64_t frame);

  [[nodiscard]] std::uint64_t checksum(std::int64_t frame) const;
  [[nodiscard]] std::int64_t confirmed() const noexcept { return confirmed_; }
  /// The frames after this one may have to run again. Nothing if none may.
  [[nodiscard]] std::optional<std::int64_t> runs_again_after() const noexcept;

 private:
  using Clock = std::chrono::steady_clock;

  struct Saved {
    std::int64_t frame;
    std::uint64_t checksum;
    bool needs_visit;
  };
  struct Failed {
    std::int64_t frame;
    Outcome outcome;
  };

  [[nodiscard]] const Saved* try_find(std::int64_t frame) const noexcept;
  const Saved& find(const char* call,
                    std::int64_t frame) const;  // NOLINT(modernize-use-nodiscard): it checks
  [[nodiscard]] bool needs_visit() const;
  [[nodiscard]] bool is_copy_due(int copies_worth) const noexcept;
  Outcome timed(const std::function<Outcome()>& frame);
  void copy();
  void restore_copy_for(std::int64_t frame);
  void visit_up_to(std::int64_t frame);
  void drop_copies();

  World* world_;
  std::size_t limit_;
  bool sparse_;
  std::function<std::uint64_t()> checksum_;
  std::function<void()> on_confirmed_;
  std::function<bool()> needs_confirmed_;
  std::int64_t confirmed_;
  std::vector<Saved> saved_;
  std::unique_ptr<FrameStore> copies_;
  Clock::duration copy_time_{};   // of the last few
  Clock::duration since_copy_{};  // what the frames after the last copy took
  std::deque<Failed> failed_;
};

}  // namespace takt::detail
