#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "explorer/path.hpp"
#include "explorer/seeing/await_sites.hpp"
#include "explorer/subject.hpp"
#include "takt/explorer/explore.hpp"
#include "takt/inspect.hpp"

namespace takt::detail::explorer {

/// What must be done to a game, besides running its frames, for a fault to show.
enum class Trial : std::uint8_t { none, draw, save, rollback };

/// A fault, or the goal.
struct Hit {
  std::string kind;  // equal for the same fault, wherever and whenever it comes. Empty for the goal
  std::string message;
  Trial trial = Trial::none;
};

/// Plays one copy of the game, and can bring it to any spot: from a snapshot if it has kept one, and
/// otherwise by playing on from the nearest.
class Runner {
 public:
  /// To examine a state counts as so many frames, so that a budget of frames also bounds the time.
  static constexpr std::int64_t frames_as_dear_as_a_trial = 2000;

  /// `path_bytes` must outlive all spots.
  Runner(std::unique_ptr<Subject> subject, const ExploreOptions& options,
         std::atomic<std::size_t>& path_bytes);
  ~Runner();

  /// False if the game ends or fails on the way, which only one with state outside its world can do.
  bool go_to(const Spot& spot);
  /// Runs one frame. False if play cannot go on: there are `hits()`, or the game has finished.
  bool step(const Tick& tick);
  /// The same for a frame that has not been played before, with what the inbox has for it.
  bool step_anew(const Move& move);

  /// Draws, or saves and loads, where it stands. False if there are `hits()`.
  bool examine(Trial trial);
  /// Until the next `go_to`, each frame is also rolled back and run again.
  void begin_checking();
  /// What the game draws. If that fails, there are `hits()`.
  std::span<const Glimpse> picture();

  [[nodiscard]] bool can_go_on() const { return hits_.empty() && !subject_->finished(); }
  [[nodiscard]] Spot here() const { return {trail_, trail_->end()}; }
  /// Of the last frame.
  [[nodiscard]] const std::vector<Hit>& hits() const noexcept { return hits_; }
  [[nodiscard]] bool at_goal();
  [[nodiscard]] bool has_met_goal_watch() const noexcept { return met_goal_watch_; }

  [[nodiscard]] Subject& subject() const noexcept { return *subject_; }
  [[nodiscard]] AwaitSites& sites() noexcept { return sites_; }
  [[nodiscard]] const AwaitSites& sites() const noexcept { return sites_; }
  [[nodiscard]] std::int64_t frames() const noexcept { return frames_; }
  /// For any thread. It changes as each frame begins and ends, and is odd in between.
  [[nodiscard]] std::uint64_t pulse() const noexcept { return pulse_.load(std::memory_order_acquire); }

  [[nodiscard]] bool tracks_outside_state() const noexcept { return tracks_; }
  [[nodiscard]] std::size_t snapshot_size() const noexcept { return start_.size(); }
  void set_snapshot_budget(std::size_t bytes) noexcept { budget_ = bytes; }
  /// As `Subject::reset_tracked`. Call `go_to` next.
  void reset_tracked();

 private:
  struct Kept {
    Spot spot;
    Snapshot snapshot;
  };
  using Key = std::pair<std::uintptr_t, std::size_t>;  // a stretch's address, and a depth

  static Key key_of(const Spot& spot) noexcept;
  /// The latest kept on the spot's own stretch, up to the spot.
  const Kept* nearest_kept(const Spot& spot);
  void keep(const Spot& spot);
  bool run(const Stepper<Tick>& stepper, const Tick& tick);
  void note_exception(Trial trial);
  template <class Fn>
  bool try_out(Trial trial, Fn fn);
  void beat() noexcept {
    pulse_.store(pulse_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

  std::unique_ptr<Subject> subject_;
  World& world_;
  const ExploreOptions& options_;
  std::atomic<std::size_t>& path_bytes_;
  AwaitSites sites_;
  Stepper<Tick> plain_;
  std::optional<Stepper<Tick>> checked_;
  std::shared_ptr<Stretch> trail_;  // with the frame that is running
  bool stands_at_end_ = false;      // of the trail, with nothing else done to the world
  std::vector<Hit> hits_;
  std::vector<Glimpse> picture_;
  std::int64_t frames_ = 0;
  std::atomic<std::uint64_t> pulse_ = 0;

  std::vector<WatchView> goal_watches_;
  std::optional<std::uint64_t> goal_revision_;
  bool met_goal_watch_ = false;

  Snapshot start_;
  bool tracks_ = false;
  std::list<Kept> kept_;  // the last to be used comes first
  std::map<Key, std::list<Kept>::iterator> index_;
  std::size_t kept_bytes_ = 0;
  std::size_t budget_ = 0;
};

}  // namespace takt::detail::explorer
