#include "takt/inspector.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "costs.hpp"
#include "lanes.hpp"
#include "takt/world.hpp"
#include "task_tree.hpp"
#include "widgets.hpp"

namespace takt {

struct Inspector::Panels {
  explicit Panels(World& shown) : world(&shown) {}

  void stop(std::string why) {
    stopped = true;
    reason = std::move(why);
  }

  World* world;
  std::optional<std::int64_t> retraced_until;
  bool networked = false;
  bool stopped = false;
  bool owes_step = false;
  std::string reason;
  inspector::TaskTree tasks;
  inspector::Lanes lanes;
  std::optional<inspector::Costs> costs;
  int samples_since_costs = 0;
};

Inspector::Inspector(World& world) : panels_(std::make_unique<Panels>(world)) { sample(); }

Inspector::~Inspector() = default;

bool Inspector::may_step() noexcept { return std::exchange(panels_->owes_step, false) || !panels_->stopped; }

void Inspector::show(World& world) {
  Panels& panels = *panels_;
  panels.world = &world;
  panels.reason.clear();
  panels.costs.reset();
  panels.tasks.forget_world();
  panels.lanes.forget_world();
  panels.lanes.sample(WorldView{world});
  panels.retraced_until = world.frame();
}

void Inspector::sample() {
  const WorldView world{*panels_->world};
  const bool retraced = panels_->retraced_until >= world.frame();
  if (panels_->retraced_until <= world.frame()) panels_->retraced_until.reset();
  if (const auto fired = panels_->lanes.sample(world); fired && !retraced && !panels_->stopped)
    panels_->stop("Stopped by " + *fired + " in frame " + std::to_string(world.frame()) + ".");
  if (panels_->costs && ++panels_->samples_since_costs > 10) panels_->costs.reset();
}

void Inspector::report(const Fault& fault) { panels_->stop(fault.what()); }

std::optional<std::int64_t> Inspector::draw_transport(std::int64_t first_frame, std::int64_t last_frame) {
  Panels& panels = *panels_;
  const std::int64_t now = panels.world->frame();
  std::int64_t wanted = now;

  if (ImGui::Button(panels.stopped ? "Play###run" : "Pause###run", {ImGui::GetFontSize() * 4, 0})) {
    panels.stopped = !panels.stopped;
    panels.reason.clear();
  }
  ImGui::SameLine();
  if (ImGui::Button("Back") && now > first_frame) --wanted;
  ImGui::SameLine();
  if (ImGui::Button("Step")) {
    panels.stopped = true;
    panels.owes_step = now >= last_frame;
    if (now < last_frame) ++wanted;  // through the frames that have run, which a new step would drop
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderScalar("##frame", ImGuiDataType_S64, &wanted, &first_frame, &last_frame, "frame %lld",
                      ImGuiSliderFlags_AlwaysClamp);
  if (ImGui::IsItemActive() || wanted != now) panels.stopped = true;

  if (!panels.reason.empty()) inspector::wrapped_text(panels.reason, inspector::alarm_color);
  return wanted != now ? std::optional{wanted} : std::nullopt;
}

void Inspector::draw_tasks() { panels_->tasks.draw(WorldView{*panels_->world}); }

void Inspector::draw_waveforms() { panels_->lanes.draw(!panels_->networked); }

void Inspector::draw_network(const net::Statistics& statistics) {
  panels_->networked = true;
  const double mean_depth = static_cast<double>(statistics.frames_rolled_back) /
                            static_cast<double>(std::max<std::int64_t>(statistics.rollbacks, 1));
  ImGui::Text("round trip %.0f ms, input delay %d frames", 1000 * statistics.round_trip.count(),
              statistics.input_delay);
  ImGui::Text("rollback depth %d, on average %.1f in %s rollbacks", statistics.rollback_depth, mean_depth,
              std::to_string(statistics.rollbacks).c_str());
  inspector::text("stalls " + std::to_string(statistics.stalls) + ", frame " +
                  std::to_string(panels_->world->frame()));
  inspector::wrapped_text("A network game cannot be paused or rewound here.", inspector::quiet_color);
}

void Inspector::draw_costs() {
  if (!panels_->costs) panels_->costs.emplace(*panels_->world);
  panels_->samples_since_costs = 0;
  panels_->costs->draw();
}

}  // namespace takt
