#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "takt/bindings.hpp"
#include "takt/input.hpp"
#include "takt/math.hpp"

namespace takt {

/// Turns device events, whenever they come, into one `Input` for each step. No press or movement is lost or
/// seen twice, however many steps a display frame runs. It knows no window library, and lies outside the
/// world.
class InputMapper {
 public:
  explicit InputMapper(Bindings bindings) : bindings_(std::move(bindings)) {}

  /// A repeated `down` is no press.
  void key(Key key, bool down);
  void mouse_button(MouseButton button, bool down);
  void mouse_moved(Vec2 position, Vec2 motion) noexcept;
  void mouse_wheel(Vec2 notches) noexcept;

  /// Lets go of all keys and mouse buttons, since the window will not hear of their release.
  void focus_lost();

  /// Seats a pad: where the one with this `identity` sat before, or else in the first seat that is free.
  /// Empty if all are taken. The identity is a serial number, a port or a model name.
  std::optional<std::size_t> pad_connected(std::string_view identity);
  /// The seat is neutral from the next step on.
  void pad_disconnected(std::size_t seat);
  void pad_button(std::size_t seat, PadButton button, bool down);
  /// `value` is from -1 to 1, before the dead zone.
  void pad_axis(std::size_t seat, Axis axis, float value);

  /// The input for the next step. Call it once for each.
  [[nodiscard]] Input take();

 private:
  struct Pad {
    std::optional<std::string> identity;  // kept after it is unplugged
    bool connected = false;
    std::set<PadButton> down;
    std::array<float, 6> axes{};
  };
  struct Edges {
    std::uint32_t held = 0, pressed = 0, released = 0;
  };

  Pad& pad_in(std::size_t seat);
  void note_edges();

  Bindings bindings_;
  std::set<DeviceButton> down_;
  std::array<Pad, Input::seat_count> pads_;
  std::array<Edges, Input::seat_count> edges_{};
  Vec2 position_;
  Vec2 motion_;
  Vec2 wheel_;
};

}  // namespace takt
