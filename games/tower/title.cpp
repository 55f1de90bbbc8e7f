// The two scenes that show the tower from afar: dark at the start, and lit at the end.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {
namespace {

constexpr std::size_t longest_name = 12;

// The title shows the first row only when there is a save.
enum TitleRow : std::uint8_t { go_on, one_player, two_players, options, quit };
constexpr std::array rows{"Continue", "One player", "Two players", "Options", "Quit"};

std::string best_time(const Shared& shared) {
  return "Best time  " + clock_text(*shared.best_seconds) + "  " + std::string{shared.best_name};
}

}  // namespace

// A save that is still being written is listed some frames later.
void Title::handle_input() {
  const std::size_t size = rows.size() - (saves().slot(takt::SaveSlot::autosave) ? 0 : 1);
  if (size != menu_.size) menu_ = {size};
}

Task<> Title::run() {
  audio().music().play(music::dusk, 1s);
  for (;;) {
    const std::size_t row = (co_await menu_.choose(input(), audio())) + rows.size() - menu_.size;
    if (row == quit) co_return;
    if (row == go_on) {
      const takt::SaveResult result = co_await saves().load(takt::SaveSlot::autosave);
      trouble_ = result.cause;  // only a load that failed comes back
    } else if (row == options) {
      co_await scenes().ask<Options>();
    } else {
      shared().run = {.players = row == one_player ? 1U : 2U};
      saves().checkpoint(shared().progress());
    }
  }
}

void Title::draw(takt::Canvas& canvas) const {
  draw_vista(canvas, 0);
  canvas.text("TOWER", {94, 74}, {92, color::night});
  canvas.text("TOWER", {90, 68}, {92, color::gold});
  canvas.text("The lamp is out, and the boats are still at sea.", {96, 176}, {17, color::cream});
  std::vector<Menu::Row> shown;
  for (const char* label : std::span{rows}.last(menu_.size)) shown.push_back({label});
  menu_.draw(canvas, shown, {90, 230}, 240);
  if (!trouble_.empty()) {
    canvas.text(trouble_, {96, 420}, {.size = 14, .color = color::coral, .wrap = 780});
  } else if (shared().best_seconds) {
    canvas.text(best_time(shared()), {110, 426}, {18, color::gold});
  }
  canvas.text(controls_text(input().seat(0)), {96, 480}, {15, color::coral});
  canvas.text(controls_text(input().seat(1)), {96, 504}, {15, color::mint});
}

Task<> Ending::run() {
  Shared& all = shared();
  all.run.won = true;
  audio().play(takt::Clip{sound::fanfare});
  co_await takt::tween(light_, 1, 2s, takt::ease::out_cubic);
  audio().music().play(music::dusk, 2s);

  if (!all.best_seconds || all.run.seconds < *all.best_seconds) {
    all.best_seconds = all.run.seconds;
    all.best_name.clear();
    typing_ = true;
    co_await input().seat(0).edit_text(all.best_name, longest_name);
    typing_ = false;
    if (all.best_name.empty()) all.best_name = "Pip";
    audio().play(takt::Clip{sound::prize});
  }
  done_ = true;
  co_await input()[Action::confirm].pressed();
  co_await saves().erase(takt::SaveSlot::autosave);  // there is nothing left to continue
  scenes().replace<Title>();
  co_await takt::forever();
}

void Ending::draw(takt::Canvas& canvas) const {
  const Shared& all = shared();
  draw_vista(canvas, light_);
  canvas.rounded_rect({60, 150, 480, 270}, 16, color::night.faded(0.8F * light_));
  canvas.text("The lamp is lit!", {90, 172}, {44, color::gold.faded(light_)});
  canvas.text("Time  " + clock_text(all.run.seconds) + "      Sparks  " + std::to_string(all.run.sparks),
              {92, 240}, {22, color::cream.faded(light_)});
  if (typing_) {
    canvas.text("The best time! Type your name, and press Enter.", {92, 305}, {15, color::mist});
    canvas.rounded_rect({90, 335, 420, 48}, 10, color::stone);
    canvas.text(all.best_name + (canvas.moment().frame % 40 < 20 ? "_" : ""), {106, 343}, {26, color::cream});
  } else if (done_) {
    canvas.text(best_time(all), {92, 305}, {20, color::gold});
    canvas.text(input().seat(0).control_name(Action::confirm) + " goes on", {92, 365}, {15, color::mist});
  }
}

}  // namespace tower
