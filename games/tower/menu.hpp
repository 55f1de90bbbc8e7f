#pragma once

#include <optional>
#include <span>
#include <string>

#include "tower/shared.hpp"

namespace tower {

/// A column of rows, one of which is marked. A long one scrolls.
struct Menu {
  struct Row {
    std::string label;
    std::string value{};
  };

  std::size_t size = 0;
  Vec2 corner{};
  float width = 0;
  std::size_t marked = 0;
  std::int64_t clicked_in = -1;  ///< the frame of the last click that chose a row

  /// Moves the mark with `up` and `down`, for ever.
  Task<> browse(const takt::Controls& input, takt::Audio& audio);
  /// The same until `confirm` or a click on a row, and gives the row.
  Task<std::size_t> choose(const takt::Controls& input, takt::Audio& audio);

  [[nodiscard]] float height() const;
  void draw(takt::Canvas& canvas, std::span<const Row> rows) const;

  [[nodiscard]] std::size_t first_shown() const;
  [[nodiscard]] bool take_click(const takt::MouseInput& mouse);
};

/// Names the keys of a menu, in the screen's corner. `back` is what `pause` does there, if anything.
void draw_menu_keys(takt::Canvas& canvas, const takt::Seat& seat, std::string_view back = {});

}  // namespace tower
