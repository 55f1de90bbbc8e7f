#pragma once

#include <optional>

#include "platform/sdl.hpp"

namespace takt::host {

/// A window that moves or grows puts another place under a pointer that rests, and SDL reports no motion.
class RestingPointer {
 public:
  explicit RestingPointer(SDL_Point window_corner) : corner_(window_corner) {}

  /// Call with every event. Gives the motion, of no distance, that SDL has left out.
  [[nodiscard]] std::optional<SDL_Event> missed_motion(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) last_ = event;
    if (event.type != SDL_WINDOWEVENT) return std::nullopt;
    const SDL_WindowEvent& window = event.window;
    if (window.event == SDL_WINDOWEVENT_LEAVE) last_.reset();
    if (window.event == SDL_WINDOWEVENT_MOVED) {
      if (last_) last_->motion.x += corner_.x - window.data1;
      if (last_) last_->motion.y += corner_.y - window.data2;
      corner_ = {window.data1, window.data2};
    } else if (window.event != SDL_WINDOWEVENT_SIZE_CHANGED) {
      return std::nullopt;
    }
    if (last_) last_->motion.xrel = last_->motion.yrel = 0;
    return last_;
  }

 private:
  SDL_Point corner_;
  std::optional<SDL_Event> last_;  // while the pointer is in the window
};

}  // namespace takt::host
