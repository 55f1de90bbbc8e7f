// The scene of a level, and its pause menu.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {
namespace {

void draw_news(takt::Canvas& canvas, std::string_view text) {
  canvas.rounded_rect({150, 500, 660, 32}, 16, color::night.faded(0.85F));
  canvas.text(text, {480, 506}, {16, color::gold, takt::Align::center});
}

}  // namespace

void Climb::enter() {
  const Level& level = *shared().levels[shared().run.level];
  stage_.emplace(level, shared().run, input(), audio());
  audio().music().play(level.at(level.goal) == Kind::moth ? music::dusk : music::climb, 1s);
}

void Climb::handle_input() {
  hear_of_load();
  if (input()[Action::pause].pressed() && !stage_->at_ease()) scenes().push<Pause>();
}

void Climb::hear_of_load() {
  const std::optional<takt::LoadReport>& loaded = saves().loaded();
  if (!loaded) return;
  news_ = loaded->newest_lost ? "Your last save was damaged. This is the one before it." : "";
  if (loaded->frames_lost > 0) news_ = "The game has changed since you saved, so this floor starts again.";
  news_until_ = stage_->seconds + 8;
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
  if (!saves().failure().empty()) {
    draw_news(canvas, "The game could not be saved. Is the disk full?");
  } else if (!news_.empty() && stage_->seconds < news_until_) {
    draw_news(canvas, news_);
  }
}

Task<> Pause::run() {
  for (;;) {
    const auto choice = co_await takt::any(menu_.choose(input(), audio()), input()[Action::pause].pressed());
    if (choice.index() == 1 || menu_.marked == 0) co_return;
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
  menu_.draw(canvas, std::array<Menu::Row, 3>{{{"Go on"}, {"Options"}, {leave}}}, {370, 235}, 220);
}

}  // namespace tower
