#include <cmath>

#include "takt/canvas.hpp"

namespace takt {

// A camera reads it best if all its squares have the same whole number of pixels.
void Canvas::invitation_qr(const Rect& area) {
  constexpr float border = 4;  // in squares, as the standard asks
  if (viewer_.qr_code.empty()) return;
  const auto count = static_cast<float>(viewer_.qr_code.size());
  float side = std::min(area.width, area.height) / (count + (2 * border));
  if (const float pixels = side * pixels_per_unit_; pixels >= 1) side *= std::floor(pixels) / pixels;

  rect(area, {});
  const Vec2 corner = area.center() - (Vec2{count, count} * (side / 2));
  for (float y = corner.y; const std::vector<bool>& row : viewer_.qr_code) {
    for (float x = corner.x; const bool dark : row) {
      if (dark) rect({x, y, side, side}, rgb(0));
      x += side;
    }
    y += side;
  }
}

}  // namespace takt
