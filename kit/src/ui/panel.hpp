#pragma once

#include "takt/kit/ui.hpp"

namespace takt::kit {

/// What one task shows. It is a local of that task.
struct Ui::Panel {
  Panel(Ui& owner, Who who, const Menu& shown);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

  [[nodiscard]] bool is_for(std::size_t index) const noexcept { return seat.value_or(index) == index; }

  Ui* ui;  // null once that is gone
  std::optional<std::size_t> seat;
  const Menu& menu;
  bool speech = false;  // its title is the speaker, and its note the words
  float revealed = 1;
  std::size_t first_row = 0;  // that is shown
};

struct Ui::Layout {
  [[nodiscard]] Rect row(std::size_t from_top) const noexcept {
    return {rows.x, rows.y + (static_cast<float>(from_top) * row_height), rows.width, row_height};
  }

  Rect paper{}, title{}, note{}, code{};
  Rect rows{};
  Rect rows_paper{};  // of answers, which lie over the speech
  float row_height = 0;
  std::size_t rows_shown = 0;
};

}  // namespace takt::kit
