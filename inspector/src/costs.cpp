#include "costs.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace takt::inspector {

void Costs::begin_turn(TaskView task) {
  const std::string_view name = task.name();
  if (!running_ || running_->first != name) {
    const auto known = totals_.find(name);
    running_ = &*(known != totals_.end() ? known : totals_.emplace(name, Cost{}).first);
  }
  start_ = Clock::now();
}

void Costs::end_turn() {
  running_->second.time += Clock::now() - start_;
  ++running_->second.turns;
}

void Costs::end_frame() {
  if (++frames_ < 30 && !ranking_.empty()) return;
  ranking_.clear();
  for (const auto& [name, cost] : totals_)
    ranking_.emplace_back(name, Cost{cost.time / frames_, cost.turns / frames_});
  std::ranges::sort(ranking_, std::greater{}, [](const auto& entry) { return entry.second.time; });
  totals_.clear();
  running_ = nullptr;
  frames_ = 0;
}

void Costs::draw() const {
  if (ranking_.empty()) return text("Let the game run to time its tasks.", quiet_color);
  if (!ImGui::BeginTable("costs", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("µs a frame", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("turns", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("task", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableHeadersRow();
  visible_rows(ranking_.size(), [&](std::size_t index) {
    const auto& [name, cost] = ranking_[index];
    ImGui::TableNextColumn();
    ImGui::Text("%.1f", cost.time.count());
    ImGui::TableNextColumn();
    ImGui::Text("%.1f", cost.turns);
    ImGui::TableNextColumn();
    text(name);
  });
  ImGui::EndTable();
}

}  // namespace takt::inspector
