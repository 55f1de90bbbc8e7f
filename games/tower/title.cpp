// The two scenes that show the tower from afar: dark at the start, and lit at the end.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {
namespace {

constexpr std::size_t longest_name = 12;
constexpr const char* usual_name = "Pip";

constexpr std::array labels{"Continue",       "One player", "Two players", "Play with a friend",
                            "Earlier climbs", "Options",    "Quit"};

std::string best_time_text(const Shared& shared) {
  return "Best time  " + clock_text(*shared.best_seconds) + "  " + std::string{shared.best_name};
}

}  // namespace

std::vector<Title::Row> Title::rows() const {
  std::vector<Row> rows{Row::one_player, Row::two_players, Row::options, Row::quit};
  if (!saves().aside().empty()) rows.insert(rows.begin() + 2, Row::earlier);
  if (together().available()) rows.insert(rows.begin() + 2, Row::friends);
  if (saves().slot(takt::SaveSlot::autosave)) rows.insert(rows.begin(), Row::go_on);
  return rows;
}

// A save that is still being written is listed some frames later.
void Title::handle_input() {
  shared().match_best_time(saves());
  if (const std::vector<Row> now = rows(); now != rows_) {
    rows_ = now;
    menu_.size = rows_.size();
    menu_.marked = 0;
  }
}

Task<> Title::run() {
  audio().music().play(music::dusk, 1s);
  for (;;) {
    const std::size_t marked = co_await menu_.choose(input(), audio());
    const Row row = rows_[marked];
    if (row == Row::quit) co_return;
    if (row == Row::go_on) co_await saves().load(takt::SaveSlot::autosave);  // the host tells of a failure
    if (row == Row::friends) co_await scenes().ask<Invite>();
    if (row == Row::earlier) co_await scenes().ask<EarlierClimbs>();
    if (row == Row::options) co_await scenes().ask<Options>();
    if (row != Row::one_player && row != Row::two_players) continue;

    if (saves().sets_aside() && saves().slot(takt::SaveSlot::autosave)) {
      const std::optional<bool> begins = co_await scenes().ask<NewClimb>();
      if (!begins.value_or(false)) continue;
    }
    shared().run = {.players = row == Row::one_player ? 1U : 2U};
    saves().checkpoint(shared().progress());
  }
}

void Title::draw(takt::Canvas& canvas) const {
  draw_vista(canvas, 0);
  canvas.text("TOWER", {94, 74}, {92, color::night});
  canvas.text("TOWER", {90, 68}, {92, color::gold});
  canvas.text("The lamp is out, and the boats are still at sea.", {96, 176}, {17, color::cream});
  std::vector<Menu::Row> shown;
  for (const Row row : rows()) shown.push_back({labels.at(static_cast<std::size_t>(row))});
  menu_.draw(canvas, shown);
  draw_menu_keys(canvas, input().seat(0));
  if (shared().best_seconds)
    canvas.text(best_time_text(shared()), {110, rows_.size() > 6 ? 42.0F : 442.0F}, {18, color::gold});
  canvas.text(controls_text(input().seat(0)), {96, 480}, {15, color::coral});
  canvas.text(controls_text(input().seat(1)), {96, 504}, {15, color::mint});
}

// The time is kept at once, whether or not the player stays to type a name.
void Ending::handle_input() {
  Shared& all = shared();
  if (typing_) {
    saves().offer(best_time, all.run.seconds, all.best_name.empty() ? usual_name : all.best_name.c_str());
  } else if (!together().is_shared()) {
    all.match_best_time(saves());
  }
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
    if (all.best_name.empty()) all.best_name = usual_name;
    audio().play(takt::Clip{sound::prize});
  }
  done_ = true;
  co_await input()[Action::confirm].pressed();
  if (together().is_shared()) co_return;
  all.match_best_time(saves());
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
    canvas.text(all.best_name, {106, 343},
                {.size = 26, .color = color::cream, .cursor = input().seat(0).text_cursor()});
  } else if (done_) {
    canvas.text(best_time_text(all), {92, 305}, {20, color::gold});
    canvas.text(input().seat(0).control_name(Action::confirm) + " goes on", {92, 365}, {15, color::mist});
  }
}

}  // namespace tower
