#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takt/inspect.hpp"

namespace takt::inspector {

/// The recent values of each watch, as on a logic analyser.
class Lanes {
 public:
  /// Gives the name of a chosen watch that has fired in this frame, if one has.
  std::optional<std::string> sample(const WorldView& world);
  void draw(bool offers_stops);
  /// Keeps only which watches are chosen. Call `sample` next.
  void forget_world();

 private:
  static constexpr std::size_t span = 240;  // frames
  static constexpr std::size_t lane_limit = 1000;

  struct Lane {
    std::string name;
    WatchView::Kind kind = WatchView::Kind::real;
    bool stops = false;
    std::optional<Reading::Value> now{};
    std::array<double, span> past{};  // by frame, in a ring; NaN while it was not watched
  };

  void rebind(const WorldView& world);
  void draw_wave(const Lane& lane) const;

  std::vector<Lane> lanes_;  // first one for each of `watches_`, then chosen ones whose watch has ended
  std::vector<WatchView> watches_;
  std::optional<std::uint64_t> revision_;
  std::array<std::int64_t, span> frames_{};  // the frame that each place of the ring holds
  std::int64_t frame_ = -2;
};

}  // namespace takt::inspector
