#include "input/devices.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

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

// SDL starts with text input on.
Devices::Devices(InputMapper& mapper, std::function<Vec2(Vec2)> to_canvas)
    : mapper_(mapper), to_canvas_(std::move(to_canvas)) {
  SDL_StopTextInput();
}

void Devices::match_text_input(bool for_overlay) {
  const bool wanted = for_overlay || mapper_.typing();
  if (std::exchange(typing_, wanted) != wanted) wanted ? SDL_StartTextInput() : SDL_StopTextInput();
}

void Devices::rumble(std::span<const SeatRequest> requests) {
  for (const SeatRequest& request : requests) {
    if (request.kind != SeatRequest::Kind::rumble) continue;
    const auto milliseconds = static_cast<Uint32>(std::min(request.seconds * 1000, 65535.0));
    const auto strength =
        static_cast<Uint16>(milliseconds == 0 ? 0 : request.value * 65535);  // 0 ms is for ever
    for (const auto& [id, pad] : pads_)
      if (pad.seat == request.seat)
        SDL_GameControllerRumble(pad.device.get(), strength, strength, milliseconds);
  }
}

void Devices::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return mapper_.key(static_cast<Key>(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
    case SDL_TEXTINPUT: return mapper_.text(event.text.text);
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) mapper_.focus_lost();
      return;
    case SDL_CONTROLLERDEVICEADDED: return connect(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return handle_pad(event, event.cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return handle_pad(event, event.cbutton.which);
    case SDL_CONTROLLERAXISMOTION: return handle_pad(event, event.caxis.which);
    default: return handle_mouse(event);
  }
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
  const std::size_t seat = found->second.seat;
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    mapper_.pad_disconnected(seat);
    pads_.erase(found);
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    mapper_.pad_axis(seat, static_cast<Axis>(event.caxis.axis),
                     static_cast<float>(event.caxis.value) / 32767);
  } else if (const int button = event.cbutton.button; button <= SDL_CONTROLLER_BUTTON_TOUCHPAD) {
    constexpr int past_the_sticks = static_cast<int>(PadButton::share) - SDL_CONTROLLER_BUTTON_MISC1;
    mapper_.pad_button(
        seat, static_cast<PadButton>(button + (button < SDL_CONTROLLER_BUTTON_MISC1 ? 0 : past_the_sticks)),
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
  if (const auto seat = mapper_.pad_connected(std::string{model.data()} + (serial ? serial : ""))) {
    pad.seat = *seat;
    pads_.emplace(id, std::move(pad));
  } else {
    detail::log_warning("A gamepad is left out, as all four seats have one.");
  }
}

}  // namespace takt::host
