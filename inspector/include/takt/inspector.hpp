#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "takt/error.hpp"
#include "takt/net/statistics.hpp"

namespace takt {

class World;

/// Dear ImGui panels that show a world, which must outlive their use. Link the target takt::inspector.
///
/// Each `draw` function fills the current ImGui window, so put them where you like. Call them between steps.
class Inspector {
 public:
  explicit Inspector(World& world);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  /// Switches to another world, as after a live reload. The old one may already be destroyed. The pause, the
  /// filter and the chosen signals are kept. Signals in frames up to the new world's present one do not stop
  /// the game, so you can `sample` those frames again.
  void show(World& world);

  /// Call before each step, and step only if it returns true. It is false while the user, a signal or a fault
  /// has stopped the game, except once for each click on "Step".
  [[nodiscard]] bool may_step() noexcept;

  /// Call after each step or seek. It feeds the waveforms, and stops the game if a chosen signal has fired.
  void sample();

  /// Stops the game, and shows the report until it goes on.
  void report(const Fault& fault);

  /// Pause, single step, and a slider over the frames that your history holds. Gives the frame to seek to,
  /// if the user has chosen one.
  [[nodiscard]] std::optional<std::int64_t> draw_transport(std::int64_t first_frame, std::int64_t last_frame);

  /// The tree of scopes and tasks with a filter, and the awaits of the selected task.
  void draw_tasks();

  /// Waveforms of the first 1,000 watches, each with a checkbox to stop the game when it fires or changes.
  void draw_waveforms();

  /// For a network game, in place of `draw_transport`: round trip, input delay, rollback depth and stalls.
  /// From then on `draw_waveforms` has no checkboxes, since one player cannot stop the game.
  void draw_network(const net::Statistics& statistics);

  /// The time that tasks take, grouped by name. They are timed only while this is drawn.
  void draw_costs();

 private:
  struct Panels;
  std::unique_ptr<Panels> panels_;
};

}  // namespace takt
