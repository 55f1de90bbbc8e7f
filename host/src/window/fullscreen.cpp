#include "window/fullscreen.hpp"

#include <utility>

#include "platform/browser.hpp"

namespace takt::host {

void Fullscreen::set(bool on) {
  if (SDL_SetWindowFullscreen(window_, on ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0) < 0)
    detail::log_warning(with_cause("Fullscreen cannot be switched"));
}

void Fullscreen::match(Settings& settings) {
  const bool wanted = settings.get(setting::fullscreen);
  // SDL would wait by itself, but ignores the page's size meanwhile.
  if constexpr (browser::present)
    if (wanted && !agreed_ && !on() && !browser::allows_fullscreen()) return;
  if (wanted != agreed_) set(wanted);
  agreed_ = on();
  settings.set(setting::fullscreen, agreed_);
}

// Some window managers take the focus away for a moment as they switch. SDL then reports every key as
// released, just before the loss, and the next repeat of a key that is still down as a fresh press.
bool Fullscreen::handle(const SDL_Event& event) {
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    constexpr Uint32 same_moment_ms = 10;
    if (released_at_ && event.window.timestamp - *released_at_ <= same_moment_ms)
      unsure_since_ = released_at_;
  }
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
  const SDL_Scancode key = event.key.keysym.scancode;
  return (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && handle_enter(event.key);
}

bool Fullscreen::handle_enter(const SDL_KeyboardEvent& key) {
  if (held_ == key.keysym.scancode) {
    if (key.type == SDL_KEYUP) {
      held_.reset();
      released_at_ = key.timestamp;
    }
    return true;
  }
  if (key.type == SDL_KEYUP || key.repeat != 0) return false;

  constexpr Uint32 first_repeat_ms = 750;
  const std::optional<Uint32> unsure = std::exchange(unsure_since_, std::nullopt);
  if (!unsure || key.timestamp - *unsure > first_repeat_ms) {
    if ((key.keysym.mod & KMOD_ALT) == 0) return false;
    set(!on());
  }
  held_ = key.keysym.scancode;
  return true;
}

}  // namespace takt::host
