#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "takt/canvas.hpp"
#include "takt/input.hpp"
#include "takt/math.hpp"
#include "takt/smooth.hpp"
#include "takt/task.hpp"
#include "takt/time.hpp"

namespace takt {

/// Which part of a level is shown. Logic moves it, and `draw` looks through it with `Canvas::view`.
/// It is a plain value, so in a scene it rewinds with the world.
class Camera {
 public:
  /// The camera draws into the rectangle of the canvas with this `size` and top left `corner`. Pass
  /// `Game::size` for the whole canvas, or less for a split screen. Until it moves or zooms, its units are
  /// the canvas's, counted from `corner`. A size of 0 or less is an `Error`.
  explicit Camera(Vec2 size, Vec2 corner = {});

  /// A `Smooth` whose `get` gives the point that is really shown. So a camera that was pushed against its
  /// `limits` comes away from them at once.
  class Position : public Smooth<Vec2> {
   public:
    Position(const Position& other) noexcept : Smooth(other) {}
    Position& operator=(const Position& other) noexcept {
      if (this != &other) Smooth::operator=(other);
      return *this;
    }
    using Smooth::operator=;

    [[nodiscard]] Vec2 get() const;

   private:
    friend Camera;
    Position(const Camera& camera, const Smooth& value) noexcept : Smooth(value), camera_(&camera) {}

    const Camera* camera_ = nullptr;  // none in a copy of the position alone
  };

  Camera(const Camera& other) noexcept;
  Camera& operator=(const Camera&) = default;

  /// The point that is shown in the middle, as far as `limits` allows.
  Position position;
  /// 2 shows all at twice the size. Using a camera whose zoom is not above 0 is an `Error`.
  Smooth<float> zoom{1};
  /// Keeps the view inside this area of the level, except for shakes. An area smaller than the view is
  /// centred.
  std::optional<Rect> limits;

  /// Shakes the picture by up to `strength` of the canvas's units, dying down over `duration`. Shakes add up,
  /// and one that is cancelled leaves nothing behind. It changes no position and draws no random number.
  /// The camera must outlive the task.
  Task<> shake(float strength, Seconds duration);

  // These three are for logic. They use the position that is set for the end of this frame, and ignore
  // shakes.

  /// From the canvas's units to the camera's.
  [[nodiscard]] Vec2 to_world(Vec2 point) const;
  /// Where the mouse points. It is a template only so that `to_world({1, 2})` means a `Vec2`.
  template <std::same_as<MouseInput> Mouse>
  [[nodiscard]] Vec2 to_world(const Mouse& mouse) const {
    return to_world({static_cast<float>(mouse.x), static_cast<float>(mouse.y)});
  }
  /// What it shows, in its own units.
  [[nodiscard]] Rect visible() const;

  // These two are for drawing, and include shakes.

  /// What it shows in one picture. Whatever lies outside need not be drawn.
  [[nodiscard]] Rect visible(Moment moment) const;
  /// From the camera's units to the canvas's.
  [[nodiscard]] Transform transform(Moment moment) const;

  /// Its part of the canvas.
  [[nodiscard]] const Rect& area() const noexcept { return area_; }

 private:
  /// The sum of all shakes in one frame. It applies only to that frame, so it never needs resetting.
  struct Jolt {
    std::int64_t frame = -1;
    Vec2 offset{};
  };

  [[nodiscard]] Vec2 within_limits(Vec2 center, float scale) const noexcept;
  [[nodiscard]] Transform looking_at(Vec2 center, float scale) const;
  [[nodiscard]] Vec2 jolt_in(std::int64_t frame) const noexcept;

  Rect area_;
  Jolt latest_;
  Jolt before_;
};

}  // namespace takt
