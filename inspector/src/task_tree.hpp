#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <variant>
#include <vector>

#include "takt/inspect.hpp"

namespace takt::inspector {

/// Scopes and tasks as a flat list of rows, so that only those on the screen need words.
class TaskTree {
 public:
  void draw(const WorldView& world);
  /// Keeps only the filter.
  void forget_world();

 private:
  struct Row {
    std::variant<ScopeView, TaskView> view;
    std::size_t depth;
  };

  void gather(ScopeView root);
  [[nodiscard]] bool matches(TaskView task) const;
  void draw_row(ScopeView scope, float indent);
  void draw_row(TaskView task, float indent);

  std::array<char, 128> filter_{};
  bool filter_waits_ = false;
  std::set<std::uint64_t> folded_;
  TaskHandle selected_;
  std::uint64_t selected_id_ = 0;
  std::vector<Row> rows_;  // hold only within `draw`
};

}  // namespace takt::inspector
