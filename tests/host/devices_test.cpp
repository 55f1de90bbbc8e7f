#include "input/devices.hpp"

#include "host/probe.hpp"

namespace host_test {

// SDL's virtual joystick, which goes the whole way of a real pad.
struct Pads : testing::Test {
  static SDL_Joystick* plug(const char* name) {
    SDL_VirtualJoystickDesc pad{};
    pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    pad.naxes = SDL_CONTROLLER_AXIS_MAX;
    pad.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    pad.name = name;
    pad.Rumble = [](void* /*data*/, Uint16 low, Uint16 /*high*/) { return motor = low, 0; };
    return SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad));
  }

  static void unplug(SDL_Joystick* pad) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index)
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
        SDL_JoystickDetachVirtual(index);
  }

  takt::Input next() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) devices.handle(event);
    return mapper.take();
  }

  static inline int motor = 0;
  takt::InputMapper mapper{takt::Bindings{}};
  takt::host::Devices devices{mapper, [](takt::Vec2 point) { return point / 2; }};
};

TEST_F(Pads, OneUnpluggedIsNeutralAtOnceAndComesBackToItsSeat) {
  SDL_Joystick* red = plug("red");
  SDL_Joystick* blue = plug("blue");
  next();
  SDL_JoystickSetVirtualButton(red, SDL_CONTROLLER_BUTTON_A, 1);
  SDL_JoystickSetVirtualAxis(blue, SDL_CONTROLLER_AXIS_LEFTX, 32767);
  const takt::Input input = next();
  EXPECT_EQ(input.seats[0].held, Action::confirm.bit());
  EXPECT_EQ(input.seats[1].held, Action::right.bit());
  EXPECT_EQ(input.seats[1].axes[0], 32767);

  unplug(blue);
  unplug(red);
  EXPECT_EQ(next(), takt::Input{});

  blue = plug("blue");
  next();
  SDL_JoystickSetVirtualButton(blue, SDL_CONTROLLER_BUTTON_START, 1);
  EXPECT_EQ(next().seats[1].held, Action::pause.bit());
}

TEST_F(Pads, RumbleReachesItsSeatAndEveryButtonCanBeBound) {
  SDL_Joystick* pad = plug("red");
  next();
  const auto rumble = [&](std::size_t seat, double seconds) {
    devices.rumble(std::array{takt::SeatRequest{
        .kind = takt::SeatRequest::Kind::rumble, .seat = seat, .value = 0.5, .seconds = seconds}});
    return motor;
  };
  EXPECT_EQ(rumble(1, 1), 0);
  EXPECT_EQ(rumble(0, 1), 32767);
  EXPECT_EQ(rumble(0, 0), 0);

  mapper.set_bindings(takt::Bindings{}
                          .bind(Action::up, takt::PadButton::paddle_1)
                          .bind(Action::down, takt::MouseButton::forward));
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_PADDLE1, 1);
  SDL_Event click{};
  click.type = SDL_MOUSEBUTTONDOWN;
  click.button.button = SDL_BUTTON_X2;
  devices.handle(click);
  EXPECT_EQ(next().seats[0].held, Action::up.bit() | Action::down.bit());
}

TEST_F(Pads, TheMouseIsInCanvasUnitsAndLosingFocusReleasesKeys) {
  SDL_Event event{};
  event.motion = {.type = SDL_MOUSEMOTION,
                  .timestamp = 0,
                  .windowID = 0,
                  .which = 0,
                  .state = 0,
                  .x = 40,
                  .y = 20,
                  .xrel = 8,
                  .yrel = 0};
  devices.handle(event);
  event.type = SDL_KEYDOWN;
  event.key.keysym.scancode = SDL_SCANCODE_W;
  devices.handle(event);
  const takt::Input input = mapper.take();
  EXPECT_EQ(input.seats[0].mouse, (takt::MouseInput{.x = 20, .y = 10, .moved_x = 4}));
  EXPECT_EQ(input.seats[0].held, Action::up.bit());

  event.type = SDL_WINDOWEVENT;
  event.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
  devices.handle(event);
  EXPECT_EQ(mapper.take().seats[0].held, 0U);
}

}  // namespace host_test
