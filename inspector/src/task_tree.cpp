#include "task_tree.hpp"

#include <algorithm>
#include <ranges>
#include <string>

#include "widgets.hpp"

namespace takt::inspector {
namespace {

bool contains(std::string_view words, std::string_view part) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return !std::ranges::search(words, part, {}, lower, lower).empty();
}

// What a line waits for, with its branches, on one line and within bounds.
std::string summary_of(LineView line, int depth = 0) {
  std::string words = line.waiting_for();
  const std::vector<LineView> branches = depth < 2 ? line.branches() : std::vector<LineView>{};
  for (std::size_t i = 0; i < std::min<std::size_t>(branches.size(), 4); ++i)
    words += (i == 0 ? " (" : ", ") + (branches[i].ended() ? "done" : summary_of(branches[i], depth + 1));
  return branches.empty() ? words : words + (branches.size() > 4 ? ", ...)" : ")");
}

std::string single_line(std::string_view words) {
  std::string line{words};
  std::ranges::replace(line, '\n', ' ');
  return line;
}

bool clicked_row(bool selected, float indent) {
  const bool clicked = ImGui::Selectable("##row", selected);
  ImGui::SameLine(indent);
  return clicked;
}

}  // namespace

void TaskTree::draw(const WorldView& world) {
  ImGui::SetNextItemWidth(-ImGui::GetFontSize() * 7);
  ImGui::InputTextWithHint("##filter", "filter by name", filter_.data(), filter_.size());
  ImGui::SameLine();
  ImGui::Checkbox("or wait", &filter_waits_);
  text(std::to_string(world.task_count()) + " tasks, " + std::to_string(world.memory().used / 1024) + " KiB",
       quiet_color);

  gather(world.root());
  const std::optional<TaskView> selected = world.find(selected_);
  const float details = selected ? ImGui::GetContentRegionAvail().y / 3 : 0;
  if (ImGui::BeginChild("rows", {0, -details}, true, ImGuiWindowFlags_HorizontalScrollbar)) {
    visible_rows(rows_.size(), [&](std::size_t index) {
      const auto level = static_cast<float>(std::min<std::size_t>(rows_[index].depth, 20));
      std::visit([&](auto view) { draw_row(view, (level + 0.5F) * ImGui::GetFontSize()); },
                 rows_[index].view);
    });
  }
  ImGui::EndChild();
  if (!selected) return;
  if (ImGui::BeginChild("details")) wrapped_text(selected->text());
  ImGui::EndChild();
}

void TaskTree::forget_world() {
  folded_.clear();
  selected_ = {};
  selected_id_ = 0;
}

void TaskTree::gather(ScopeView root) {
  const bool filters = filter_[0] != '\0';
  rows_.clear();
  std::size_t wanted = 0;  // the rows after these are scopes in which nothing has matched yet
  for (std::vector<Row> stack{{root, 0}}; !stack.empty();) {
    const Row row = stack.back();
    const ScopeView scope = std::get<ScopeView>(row.view);
    stack.pop_back();
    while (rows_.size() > wanted && rows_.back().depth >= row.depth) rows_.pop_back();
    rows_.push_back(row);
    if (!filters) wanted = rows_.size();
    if (!filters && folded_.contains(scope.id())) continue;

    for (const TaskView task : scope.tasks()) {
      if (filters && !matches(task)) continue;
      rows_.push_back({task, row.depth + 1});
      wanted = rows_.size();
    }
    for (std::vector<ScopeView> children = scope.children(); !children.empty(); children.pop_back())
      stack.push_back({children.back(), row.depth + 1});
  }
  rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(wanted), rows_.end());
}

bool TaskTree::matches(TaskView task) const {
  return contains(task.name(), filter_.data()) ||
         (filter_waits_ && contains(summary_of(task.line()), filter_.data()));
}

void TaskTree::draw_row(ScopeView scope, float indent) {
  if (clicked_row(false, indent) && folded_.erase(scope.id()) == 0) folded_.insert(scope.id());
  text((folded_.contains(scope.id()) ? "+ " : "- ") + single_line(scope.name()), accent_color);
  ImGui::SameLine();
  if (scope.speed() == 1 || scope.paused()) {
    text(scope.paused() ? "paused" : "", quiet_color);
  } else {
    ImGui::TextDisabled("speed %g", scope.speed());
  }
}

void TaskTree::draw_row(TaskView task, float indent) {
  if (clicked_row(task.id() == selected_id_, indent)) {
    selected_ = task.handle();
    selected_id_ = task.id();
  }
  text(single_line(task.name()));
  ImGui::SameLine();
  text(single_line(summary_of(task.line())), quiet_color);
}

}  // namespace takt::inspector
