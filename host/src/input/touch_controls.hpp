#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "takt/game.hpp"
#include "takt/input_mapper.hpp"

namespace takt::host {

/// What a prompt calls `action` on a touch screen.
[[nodiscard]] std::string touch_label(const TouchLayout& layout, Action action);

/// A stick and buttons on the screen, for a mapper. A finger that lands on none of them is the mouse. All
/// places are in the window's pixels, so the controls also use the bars beside the picture.
class TouchControls {
 public:
  using Finger = std::int64_t;

  /// The mapper must outlive it.
  TouchControls(const Game& game, InputMapper& mapper, std::function<Vec2(Vec2)> to_canvas);

  /// Call before each picture. `density` is the pixels to a point of the window.
  void lay_out(Vec2 screen, float density, bool can_rewind);

  void press(Finger finger, Vec2 at);
  void move(Finger finger, Vec2 to);
  void release(Finger finger);
  void release_all();

  [[nodiscard]] bool shown() const noexcept { return mapper_.touched(); }
  [[nodiscard]] bool holds_rewind() const;
  void draw(Canvas& canvas) const;

 private:
  struct Button {
    std::optional<TouchButton> wanted;  // none for rewind
    Vec2 middle{};
    float radius = 0;
  };

  struct Touch {
    enum class On : std::uint8_t { nothing, stick, buttons, picture };
    On on = On::nothing;
    Vec2 at{};
  };

  [[nodiscard]] const Button* button_at(Vec2 point) const;
  [[nodiscard]] bool is_held(const Button& button) const;
  [[nodiscard]] bool has_finger(Touch::On on) const;
  [[nodiscard]] Vec2 tilt() const;
  void tell_mapper();

  InputMapper& mapper_;
  std::function<Vec2(Vec2)> to_canvas_;
  bool has_stick_;
  std::vector<Button> buttons_;  // the last is for rewind
  Vec2 stick_middle_;
  float unit_ = 1;  // a button's radius
  std::uint32_t held_ = 0;
  std::map<Finger, Touch> touches_;
};

}  // namespace takt::host
