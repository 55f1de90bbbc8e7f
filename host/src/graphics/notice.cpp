#include "graphics/notice.hpp"

#include <algorithm>
#include <array>

namespace takt::host {
namespace {

void draw_invitation(const std::string& text, float unit, Canvas& canvas) {
  const Vec2 room = canvas.size();
  const bool wide = room.x > room.y;
  const float side = std::min(std::max(room.x, room.y) * 0.4F, 22 * unit);
  const Vec2 corner = wide ? Vec2{unit, (room.y - side) / 2} : Vec2{(room.x - side) / 2, unit};
  canvas.invitation_qr({corner.x, corner.y, side, side});

  const Vec2 start = wide ? Vec2{side + (2 * unit), 0} : Vec2{unit, side + unit};
  const TextStyle style{.size = unit * 0.8F, .wrap = room.x - start.x - unit};
  canvas.text(text, {start.x, (start.y + room.y - canvas.text_size(text, style).y) / 2}, style);
}

}  // namespace

void draw_rewind_sign(Canvas& canvas, Vec2 middle, float size, Color color) {
  for (const float x : {-1.1F * size, -0.1F * size})
    canvas.polygon(std::array{middle + Vec2{x, 0}, middle + Vec2{x + size, -0.7F * size},
                              middle + Vec2{x + size, 0.7F * size}},
                   color);
}

void draw_notice(const Notice& notice, Canvas& canvas) {
  const Vec2 room = canvas.size();
  const float unit = std::min(room.x, room.y) / 24;
  if (!notice.banner.empty()) {
    const TextStyle small{.size = unit * 0.75F, .align = Align::center, .wrap = room.x - (2 * unit)};
    canvas.rect({0, 0, room.x, canvas.text_size(notice.banner, small).y + (unit / 2)}, {60, 16, 24, 230});
    canvas.text(notice.banner, {room.x / 2, unit / 4}, small);
  }
  if (notice.rewinding) {
    canvas.rounded_rect({(room.x / 2) - (2 * unit), 2 * unit, 4 * unit, 2.4F * unit}, unit, {0, 0, 0, 150});
    draw_rewind_sign(canvas, {room.x / 2, 3.2F * unit}, unit, {});
  }
  canvas.text(notice.hint, room - Vec2{unit / 2, unit}, {unit * 0.6F, {255, 255, 255, 170}, Align::right});
  if (notice.text.empty()) return;
  if (notice.shows_code) return draw_invitation(notice.text, unit, canvas);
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
