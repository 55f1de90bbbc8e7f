#include "notice.hpp"

#include <algorithm>

namespace takt::host {

void draw_notice(const Notice& notice, Canvas& canvas) {
  if (notice.text.empty()) return;
  const Vec2 room = canvas.size();
  const float unit = std::min(room.x, room.y) / 24;
  const TextStyle style{.size = unit, .align = Align::center, .wrap = room.x - (2 * unit)};
  const float height = canvas.text_size(notice.text, style).y + (notice.progress ? 2 * unit : unit);
  const float top = notice.hides_game ? (room.y - height) / 2 : room.y - height;

  canvas.rect({0, top, room.x, height}, {0, 0, 0, 200});
  canvas.text(notice.text, {room.x / 2, top + (unit / 2)}, style);
  if (!notice.progress) return;
  Rect bar{room.x / 4, top + height - unit, room.x / 2, unit / 2};
  canvas.rect(bar, {70, 70, 70});
  bar.width *= std::clamp(*notice.progress, 0.0F, 1.0F);
  canvas.rect(bar, {});
}

}  // namespace takt::host
