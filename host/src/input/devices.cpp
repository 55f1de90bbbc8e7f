#include "input/devices.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "platform/browser.hpp"

namespace takt::host {

static_assert(static_cast<int>(Key::slash) == SDL_SCANCODE_SLASH &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::f12) == SDL_SCANCODE_F12 &&
              static_cast<int>(Key::right_alt) == SDL_SCANCODE_RALT);
static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
              static_cast<int>(Axis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

static_assert(static_cast<int>(Key::caps_lock) == SDL_SCANCODE_CAPSLOCK &&
              static_cast<int>(Key::page_down) == SDL_SCANCODE_PAGEDOWN &&
              static_cast<int>(Key::keypad_enter) == SDL_SCANCODE_KP_ENTER &&
              static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

// AltGr is Ctrl+Alt on Windows, and a layout may have no Latin letters.
bool is_command(const SDL_Keysym& key, SDL_Keycode letter, SDL_Scancode place) noexcept {
  return (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0 &&
         (key.sym == letter || (key.sym > SDLK_DELETE && key.scancode == place));
}

bool is_paste(const SDL_Keysym& key) noexcept {
  return is_command(key, SDLK_v, SDL_SCANCODE_V) || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0);
}

std::string copied_line() {
  constexpr std::size_t longest_paste = 1024;
  const Resource<char, SDL_free> copied{SDL_GetClipboardText()};
  std::string_view text = copied ? copied.get() : "";
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  return std::string{text.substr(0, std::min(text.find_first_of("\r\n"), longest_paste))};
}

// SDL starts with text input on.
Devices::Devices(InputMapper& mapper, std::function<Vec2(Vec2)> to_canvas)
    : mapper_(mapper), to_canvas_(std::move(to_canvas)) {
  SDL_StopTextInput();
}

bool Devices::uses(const SDL_Keysym& key) const {
  const auto is_bound = [&](Key control, Modifier modifier) {
    return std::ranges::any_of(mapper_.bindings().all(), [&](const Binding& each) {
      return each.control == DeviceButton{control} && each.modifier == modifier;
    });
  };
  const auto pressed = static_cast<Key>(key.scancode);
  const bool plain = is_bound(pressed, Modifier::none);
  if (mapper_.rebinding()) return true;
  if ((key.mod & KMOD_CTRL) == 0) return plain || is_bound(pressed, Modifier::shift);
  if (mapper_.typing()) return key.sym == SDLK_a;
  return is_bound(pressed, Modifier::ctrl) ||
         (plain && (is_bound(Key::left_ctrl, Modifier::none) || is_bound(Key::right_ctrl, Modifier::none)));
}

void Devices::match_text_input(bool for_overlay, std::optional<SDL_Rect> caret) {
  if (!mapper_.typing()) composition_.clear();
  if (mapper_.typing() && caret) SDL_SetTextInputRect(&*caret);
  if constexpr (browser::present)
    browser::want_text(mapper_.typing(), caret.value_or(SDL_Rect{}).x, caret.value_or(SDL_Rect{}).y);
  const bool wanted = for_overlay || mapper_.typing();
  if (std::exchange(typing_, wanted) != wanted) wanted ? SDL_StartTextInput() : SDL_StopTextInput();
}

void Devices::type(std::string_view text, std::string composition) {
  composition_ = std::move(composition);
  while (!text.empty() && mapper_.typing()) {
    const std::size_t end = std::min(text.find_first_of("\b\n"), text.size());
    mapper_.text(text.substr(0, end));
    if (end == text.size()) return;
    for (const bool down : {true, false}) mapper_.key(text[end] == '\b' ? Key::backspace : Key::enter, down);
    text.remove_prefix(end + 1);
  }
}

void Devices::rumble(std::span<const SeatRequest> requests) {
  for (const SeatRequest& request : requests) {
    if (request.kind != SeatRequest::Kind::rumble) continue;
    const auto milliseconds = static_cast<Uint32>(std::min(request.seconds * 1000, 65535.0));
    const auto strength =
        static_cast<Uint16>(milliseconds == 0 ? 0 : request.value * 65535);  // 0 ms is for ever
    for (const auto& [id, pad] : pads_)
      if (mapper_.pad_seat(pad.number) == request.seat)
        SDL_GameControllerRumble(pad.device.get(), strength, strength, milliseconds);
  }
}

void Devices::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(event.key);
    case SDL_TEXTINPUT: composition_.clear(); return mapper_.text(event.text.text);
    case SDL_TEXTEDITING: composition_ = event.edit.text; return;
    case SDL_TEXTEDITING_EXT: composition_ = Resource<char, SDL_free>{event.editExt.text}.get(); return;
    case SDL_WINDOWEVENT:
      if (event.window.event != SDL_WINDOWEVENT_FOCUS_LOST) return;
      composition_.clear();
      return mapper_.focus_lost();
    case SDL_CONTROLLERDEVICEADDED: return connect(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return handle_pad(event, event.cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return handle_pad(event, event.cbutton.which);
    case SDL_CONTROLLERAXISMOTION: return handle_pad(event, event.caxis.which);
    default: return handle_mouse(event);
  }
}

void Devices::handle_key(const SDL_KeyboardEvent& event) {
  const bool down = event.type == SDL_KEYDOWN;
  // SDL lets go of all keys as the window loses the focus, as by Alt+Tab.
  if (!down && event.windowID != 0 && !SDL_GetKeyboardFocus()) mapper_.shortcut_used();
  if (down && !composition_.empty()) return;  // it is the input method's
  mapper_.key(static_cast<Key>(event.keysym.scancode), down);

  if (!down || !mapper_.typing()) return;
  if (is_command(event.keysym, SDLK_a, SDL_SCANCODE_A)) mapper_.select_all();
  if (is_paste(event.keysym)) mapper_.text(copied_line());
}

void Devices::handle_mouse(const SDL_Event& event) {
  const auto point = [&](int x, int y) { return to_canvas_({static_cast<float>(x), static_cast<float>(y)}); };
  if (event.type == SDL_MOUSEMOTION) {
    mapper_.mouse_moved(point(event.motion.x, event.motion.y),
                        point(event.motion.xrel, event.motion.yrel) - point(0, 0));
  } else if (event.type == SDL_MOUSEWHEEL) {
    mapper_.mouse_wheel({event.wheel.preciseX, event.wheel.preciseY});
  } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
             event.button.button <= SDL_BUTTON_X2) {
    mapper_.mouse_button(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                         event.type == SDL_MOUSEBUTTONDOWN);
  }
}

void Devices::handle_pad(const SDL_Event& event, SDL_JoystickID id) {
  const auto found = pads_.find(id);
  if (found == pads_.end()) return;
  const std::size_t number = found->second.number;
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    mapper_.pad_disconnected(number);
    pads_.erase(found);
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    mapper_.pad_axis(number, static_cast<Axis>(event.caxis.axis),
                     static_cast<float>(event.caxis.value) / 32767);
  } else if (const int button = event.cbutton.button; button <= SDL_CONTROLLER_BUTTON_TOUCHPAD) {
    constexpr int past_the_sticks = static_cast<int>(PadButton::share) - SDL_CONTROLLER_BUTTON_MISC1;
    mapper_.pad_button(
        number, static_cast<PadButton>(button + (button < SDL_CONTROLLER_BUTTON_MISC1 ? 0 : past_the_sticks)),
        event.type == SDL_CONTROLLERBUTTONDOWN);
  }
}

void Devices::connect(int device_index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
  if (pads_.contains(id)) return;
  Pad pad{};
  pad.device.reset(SDL_GameControllerOpen(device_index));
  if (!pad.device) {
    return detail::log_warning(with_cause("A gamepad cannot be used"));
  }

  std::array<char, 33> model{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device_index), model.data(), model.size());
  const char* serial = SDL_GameControllerGetSerial(pad.device.get());
  if (const auto number = mapper_.pad_connected(std::string{model.data()} + (serial ? serial : ""))) {
    pad.number = *number;
    pads_.emplace(id, std::move(pad));
  } else {
    detail::log_warning("A gamepad is left out, as all four seats have one.");
  }
}

}  // namespace takt::host
