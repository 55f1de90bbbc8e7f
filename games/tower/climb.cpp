// The scene of a level, and its pause menu.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {

void Climb::enter() {
  const Level& level = *shared().levels[shared().run.level];
  stage_.emplace(level, shared().run, input(), audio(), together());
  saves().name_autosaves("Floor " + std::to_string(shared().run.level + 1) + ": " + level.name +
                         (shared().run.players == 2 ? ", for two" : ""));
  audio().music().play(level.at(level.goal) == Kind::moth ? music::dusk : music::climb, 1s);
}

void Climb::handle_input() {
  if (!together().is_shared()) shared().match_best_time(saves());  // each player has another best time
  if (input()[Action::pause].pressed() && !stage_->at_ease()) scenes().push<Pause>();
}

Task<> Climb::run() {
  co_await takt::tween(darkness_, 0, 500ms);
  co_await takt::until([&] { return stage_->cleared; });
  co_await takt::tween(darkness_, 1, 1s, takt::ease::in_cubic);
  if (shared().run.level + 1 == shared().levels.size()) {
    scenes().replace<Ending>();
  } else {
    ++shared().run.level;
    saves().checkpoint(shared().progress());
  }
  co_await takt::forever();
}

void Climb::draw(takt::Canvas& canvas) const {
  draw_sky(canvas, stage_->camera.visible(canvas.moment()).center(), stage_->seconds);
  {
    const auto view = canvas.view(stage_->camera);
    draw_tiles(canvas, *stage_);
    draw_figures(canvas, *stage_);
  }
  draw_hud(canvas, *stage_);
  canvas.fill(color::night.faded(darkness_));
}

Task<> Pause::run() {
  for (;;) {
    const auto choice = co_await takt::any(menu_.choose(input(), audio()), input()[Action::pause].pressed());
    if (choice.index() == 1 || menu_.marked == 0) co_return;
    if (menu_.marked == 2 && together().is_shared()) co_return input().last_used().leave();
    if (menu_.marked == 2) scenes().reset<Title>();
    if (menu_.marked == 1) {
      audio().music().resume();  // so that its volume can be judged
      co_await scenes().ask<Options>();
      audio().music().pause();
    }
  }
}

void Pause::draw(takt::Canvas& canvas) const {
  canvas.fill(color::night.faded(0.8F));
  canvas.text("Paused", {480, 150}, {44, color::gold, takt::Align::center});
  const char* leave = saves().available() ? "Save and leave" : "Give up";  // the host autosaves
  if (together().is_shared()) leave = canvas.viewer().plays(0) ? "Save and leave" : "Leave";
  menu_.draw(canvas, std::array<Menu::Row, 3>{{{"Go on"}, {"Options"}, {leave}}});
  draw_menu_keys(canvas, input().seat(0), "goes on");
}

}  // namespace tower
