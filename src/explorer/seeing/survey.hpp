#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explorer/runner.hpp"
#include "explorer/seeing/gauge.hpp"
#include "explorer/seeing/look.hpp"
#include "explorer/seeing/senses.hpp"
#include "takt/explorer/hints.hpp"
#include "takt/inspect.hpp"

namespace takt::detail::explorer {

/// Turns a world into a `Look`, and learns meanwhile what each of its numbers means. The numbers are its
/// watches and, unless those say where the player is, what `Senses` finds.
///
/// It learns from twins: two short plays from one state, with different input. A position differs between
/// them, a timer does not, and a digest leaps about.
class Survey {
 public:
  Survey(Runner& runner, const ExploreHints& hints);

  /// It holds until the next call.
  const Look& look();

  /// A look may need a picture. With this many frames between two, drawing costs no more than playing.
  [[nodiscard]] std::size_t frames_between_looks() const noexcept;

  void begin_twin();
  void study_frame();
  void end_twin(bool second);
  /// Whether the world has a number that few twins have seen.
  [[nodiscard]] bool wants_study();
  /// The gauges that have proved to say nothing, since the last call.
  [[nodiscard]] std::vector<std::size_t> take_retired() { return std::exchange(retired_, {}); }

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Watch {
    WatchView view;
    Gauge* gauge;
  };
  struct Live {
    Gauge* gauge;
    Reading::Value value;
  };

  void read_numbers();
  void follow_watches();
  Gauge& gauge_for(const WatchView& view, std::size_t namesakes);
  Gauge& gauge_for(const Senses::Sample& sample);
  void choose_watched_position();
  void choose_drawn_position();
  void stop_sensing();
  void add_to_look(const Live& live);

  Runner& runner_;
  WorldView world_;
  const ExploreHints& hints_;
  std::deque<Gauge> gauges_;
  std::map<std::pair<std::string, std::size_t>, Gauge*> by_name_;
  std::vector<Watch> watches_;
  std::optional<std::uint64_t> revision_;
  std::size_t watched_axes_ = 0;
  std::set<std::string> were_axes_;

  std::optional<Senses> senses_{std::in_place};
  std::vector<std::array<Gauge*, Senses::aspects>> sensed_;  // by source
  std::optional<std::size_t> player_;                        // the source that is taken for the player

  std::size_t calls_ = 0;  // of the last picture

  std::vector<Live> live_;
  std::vector<std::size_t> retired_;
  Look look_;
};

}  // namespace takt::detail::explorer
