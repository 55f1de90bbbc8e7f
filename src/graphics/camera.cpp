#include "takt/camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takt/error.hpp"
#include "takt/rules.hpp"
#include "takt/waits.hpp"

namespace takt {
namespace {

float center_within(float center, float view, float from, float length) {
  const float slack = std::max(0.0F, std::abs(length) - view) / 2;
  const float middle = from + length / 2;
  return std::clamp(center, middle - slack, middle + slack);
}

Rect shown_in(const Rect& area, const Transform& transform) {
  const Vec2 corner = (Vec2{area.x, area.y} - transform.offset) / transform.scale;
  return {corner.x, corner.y, area.width / transform.scale, area.height / transform.scale};
}

}  // namespace

Camera::Camera(Vec2 size, Vec2 corner)
    : position(*this, size / 2), area_{corner.x, corner.y, size.x, size.y} {
  const bool has_area = size.x > 0 && size.y > 0;
  if (!has_area) detail::fail("A Camera's size must be above 0. Give it Game::size.");
}

Camera::Camera(const Camera& other) noexcept : position(*this, other.position) { *this = other; }

Vec2 Camera::Position::get() const {
  if (!camera_ || !(camera_->zoom.get() > 0) || detail::rules_before(Rules::version_3)) return Smooth::get();
  return camera_->within_limits(Smooth::get(), camera_->zoom.get());
}

Task<> Camera::shake(float strength, Seconds duration) {
  if (!std::isfinite(strength)) detail::fail("A shake's strength must be a finite number.");
  double elapsed = 0;
  for (detail::Countdown countdown{duration}; countdown.frames_left() > 0; co_await next_frame()) {
    if (const std::int64_t now = detail::world_frame(); latest_.frame != now)
      before_ = std::exchange(latest_, Jolt{now});
    // Two rates with no common beat, so that the path does not repeat.
    const Vec2 swing{sine(0.25 + 13.7 * elapsed), sine(0.1 + 17.3 * elapsed)};
    const auto left = static_cast<float>(std::max(0.0, 1 - elapsed / duration.count()));
    latest_.offset += swing * (strength * left);
    elapsed += dt();
  }
}

Vec2 Camera::to_world(Vec2 point) const {
  const Transform steady = looking_at(position.get(), zoom.get());
  return (point - steady.offset) / steady.scale;
}

Rect Camera::visible() const { return shown_in(area_, looking_at(position.get(), zoom.get())); }

Rect Camera::visible(Moment moment) const { return shown_in(area_, transform(moment)); }

Transform Camera::transform(Moment moment) const {
  Transform result = looking_at(position.at(moment), zoom.at(moment));
  result.offset += jolt_in(moment.frame - 1) * (1 - moment.blend) + jolt_in(moment.frame) * moment.blend;
  return result;
}

Transform Camera::looking_at(Vec2 center, float scale) const {
  if (!(scale > 0)) detail::fail("A Camera's zoom must be above 0. At 1, things have their own size.");
  return {area_.center() - within_limits(center, scale) * scale, scale};
}

Vec2 Camera::within_limits(Vec2 center, float scale) const noexcept {
  if (!limits) return center;
  return {center_within(center.x, area_.width / scale, limits->x, limits->width),
          center_within(center.y, area_.height / scale, limits->y, limits->height)};
}

Vec2 Camera::jolt_in(std::int64_t frame) const noexcept {
  if (frame == latest_.frame) return latest_.offset;
  return frame == before_.frame ? before_.offset : Vec2{};
}

}  // namespace takt
