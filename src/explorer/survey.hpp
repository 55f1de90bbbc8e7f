#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "explorer/await_sites.hpp"
#include "takt/explorer/hints.hpp"
#include "takt/inspect.hpp"

namespace takt::detail::explorer {

/// One thing that is true of a state: a watch has about this value, or so many coroutines wait at a site.
struct Fact {
  enum class Kind : std::uint8_t {
    value,
    motion,  // of a watch that changes often
    extent,  // how far a timer, a counter or a part of the position has come
    wait,
  };

  std::uint64_t key;
  Kind kind;
  std::size_t watch = 0;
  std::optional<double> steered{};  // the watch's value, if input changes it
};

/// A state as the explorer sees it.
struct Look {
  std::vector<Fact> facts;
  std::array<double, 3> position{};  // in steps of the grid
  std::uint64_t grid = 0;            // which watches those are, and their steps
  // Digests of ever more of the rest.
  std::uint64_t values = 0;
  std::uint64_t waits = 0;
  std::uint64_t details = 0;

  /// The position, on a grid that is `fineness` times as fine.
  [[nodiscard]] std::uint64_t place(double fineness = 1) const noexcept;
};

/// Finds out what each watch says about a game. It learns from twins: two short plays from one state, with
/// different input. A position differs between them, a timer does not, and a digest leaps about.
class Survey {
 public:
  Survey(World& world, AwaitSites& sites, const ExploreHints& hints);

  /// It holds until the next call.
  const Look& look();

  void begin_twin();
  void study_frame();
  void end_twin(bool second);
  /// Whether the world has a watch that few twins have seen.
  [[nodiscard]] bool wants_study();

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  enum class Role : std::uint8_t { value, motion, timer, digest, ignored };

  struct Record {
    std::size_t frames = 0, changes = 0, rises = 0;
    std::size_t glides = 0;      // changes that follow one in the frame before
    std::int64_t exponents = 0;  // the sum of the changes' binary logarithms
    std::size_t twins = 0;
    std::size_t moved = 0;    // twins in which it changed
    std::size_t steered = 0;  // twins that it told apart
    double low = 0, high = 0;
  };

  struct Gauge {
    std::string name;
    std::size_t number = 0;
    WatchView::Kind kind{};
    Role role = Role::value;
    double step = 0;      // of its facts. Zero keeps whole numbers apart
    double grid = 0;      // its step as a part of the position, or zero if it cannot be one
    double steering = 0;  // the share of twins that it told apart
    bool hinted = false;
    std::size_t offered = 0;  // twins that began with it
    std::unordered_set<std::uint64_t> values{};
    Record record{};
    Record judged{};  // the record when it was last judged

    // In the running twins.
    std::optional<double> last{}, first_end{};
    bool just_changed = false, moved = false;
  };

  struct Live {
    WatchView view;
    Gauge* gauge;
    std::optional<std::size_t> axis{};  // of the position
  };

  void follow_watches();
  Gauge& gauge_for(const WatchView& view, std::size_t namesakes);
  void choose_position();
  static void judge(Gauge& gauge);
  void read(const Live& live);

  WorldView world_;
  AwaitSites& sites_;
  const ExploreHints& hints_;
  std::deque<Gauge> gauges_;
  std::map<std::pair<std::string, std::size_t>, Gauge*> by_name_;
  std::vector<Live> live_;
  std::optional<std::uint64_t> revision_;
  std::map<std::string, double> axes_;  // that have been parts of the position
  Look look_;
};

}  // namespace takt::detail::explorer
