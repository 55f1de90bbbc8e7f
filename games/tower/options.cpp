// The options screen. It only asks: the host keeps the settings and bindings, and stores them.
#include <cmath>

#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {
namespace {

enum class Option : std::uint8_t {
  music,
  effects,
  fullscreen,
  shake,
  player,
  left,
  right,
  leap,
  reset,
  back
};

constexpr int middle_of_values = 495;

std::string percent(float part) { return "‹ " + std::to_string(std::lround(part * 100)) + "% ›"; }

}  // namespace

Task<> Options::run() {
  const auto cancelled = [&] { return input()[Action::pause].pressed() && !listening_; };
  co_await takt::any(takt::until(cancelled), edit());
}

Task<> Options::edit() {
  for (;;) {
    const auto key = co_await takt::any(input()[Action::left].pressed(), input()[Action::right].pressed(),
                                        menu_.choose(input(), audio()));
    const auto option = static_cast<Option>(menu_.marked);
    notice_.clear();
    const bool on_left_arrow = menu_.clicked_in == takt::frame() && input().mouse().x < middle_of_values;
    adjust(key.index() == 0 || on_left_arrow ? -1 : 1);
    if (key.index() != 2) continue;

    if (option == Option::left) co_await rebind(Action::left);
    if (option == Option::right) co_await rebind(Action::right);
    if (option == Option::leap) co_await rebind(jump);
    if (option == Option::reset) input().last_used().reset_bindings();
    if (option == Option::back) co_return;
  }
}

void Options::adjust(float direction) {
  takt::Seat& seat = input().last_used();
  const auto turn = [&](const auto& volume) { seat.set(volume, seat.setting(volume) + (direction / 10)); };
  const auto flip = [&](const auto& flag) { seat.set(flag, !seat.setting(flag)); };
  switch (static_cast<Option>(menu_.marked)) {
    case Option::music: turn(takt::setting::music_volume); break;
    case Option::effects: turn(takt::setting::effects_volume); break;
    case Option::fullscreen: flip(takt::setting::fullscreen); break;
    case Option::shake: flip(screen_shake); break;
    case Option::player: player_ = together().is_shared() ? 0 : 1 - player_; break;
    default: return;
  }
  audio().play(takt::Clip{sound::blip});
}

// Wait five seconds for a key, and say what came of it.
Task<> Options::rebind(Action action) {
  listening_ = true;
  takt::Seat& seat = together().is_shared() ? input().last_used() : input().seat(player_);
  const auto result = co_await takt::timeout(5s, seat.rebind(action));
  listening_ = false;
  if (!result) co_return;
  if (result->outcome == takt::Rebinding::Outcome::refused) {
    notice_ = "That one is needed for something else.";
    co_return;
  }
  const char* whose = result->conflicts_in(1) ? "player 2's " : "player 1's ";
  for (const Action other :
       {Action::up, Action::down, Action::left, Action::right, Action::confirm, Action::pause, jump})
    if (result->conflicts_with(other))
      notice_.assign("That one is no longer ").append(whose).append(other.name()).append(".");
}

void Options::draw(takt::Canvas& canvas) const {
  const takt::Seat& seat = input().seat(canvas.viewer().seat());
  const auto control = [&](Action action) { return input().seat(player_).control_name(action); };
  const char* whose = player_ == 0 ? "‹ Player 1 ›" : "‹ Player 2 ›";
  std::array<Menu::Row, 10> rows{{{"Music", percent(seat.setting(takt::setting::music_volume))},
                                  {"Effects", percent(seat.setting(takt::setting::effects_volume))},
                                  {"Fullscreen", seat.setting(takt::setting::fullscreen) ? "On" : "Off"},
                                  {"Screen shake", seat.setting(screen_shake) ? "On" : "Off"},
                                  {"Controls of", together().is_shared() ? "You" : whose},
                                  {"    Left", control(Action::left)},
                                  {"    Right", control(Action::right)},
                                  {"    Jump", control(jump)},
                                  {"Reset all controls"},
                                  {"Back"}}};
  if (listening_) rows[menu_.marked].value = "Press a key or button…";

  draw_vista(canvas, 0);
  canvas.rounded_rect({60, 24, 520, 492}, 16, color::night.faded(0.85F));
  canvas.text("Options", {100, 42}, {38, color::gold});
  menu_.draw(canvas, rows);
  draw_menu_keys(canvas, seat, "goes back");
  canvas.text(notice_, {100, 478}, {16, color::coral});
}

}  // namespace tower
