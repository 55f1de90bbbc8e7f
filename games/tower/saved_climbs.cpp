// The two menus that keep a saved climb from being lost by a slip on the title.
#include <algorithm>

#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {
namespace {

Menu::Row row_of(const takt::SaveSlot& climb) {
  if (climb.code == takt::SaveCode::newer) return {"A climb in a newer version"};
  if (climb.code != takt::SaveCode::none) return {"A climb that cannot be loaded"};
  return {climb.name.empty() ? "A climb" : std::string{climb.name}, clock_text(climb.played.count())};
}

void draw_panel(takt::Canvas& canvas, std::string_view heading, float height) {
  draw_vista(canvas, 0);
  canvas.rounded_rect({60, 50, 620, height}, 16, color::night.faded(0.85F));
  canvas.text(heading, {100, 68}, {38, color::gold});
}

}  // namespace

Task<bool> NewClimb::run() {
  const auto key = co_await takt::any(menu_.choose(input(), audio()), input()[Action::pause].pressed());
  co_return key.index() == 0 && menu_.marked == 1;
}

void NewClimb::draw(takt::Canvas& canvas) const {
  draw_panel(canvas, "Begin a new climb?", 290);
  if (const takt::SaveSlot* saved = saves().slot(takt::SaveSlot::autosave)) {
    const Menu::Row climb = row_of(*saved);
    canvas.text(climb.label + "   " + climb.value, {100, 138}, {20, color::mint});
  }
  canvas.text("This saved climb will move to \"Earlier climbs\".", {100, 174}, {17, color::cream});
  menu_.draw(canvas, std::array<Menu::Row, 2>{{{"No, go back"}, {"Yes, begin anew"}}});
  draw_menu_keys(canvas, input().seat(0), "goes back");
}

void EarlierClimbs::handle_input() {
  menu_.size = saves().aside().size() + 1;
  menu_.marked = std::min(menu_.marked, menu_.size - 1);
}

Task<> EarlierClimbs::run() {
  for (;;) {
    const auto key = co_await takt::any(menu_.choose(input(), audio()), input()[Action::pause].pressed());
    if (key.index() == 1 || menu_.marked >= saves().aside().size()) co_return;
    co_await saves().load_aside(saves().aside()[menu_.marked].number);
  }
}

void EarlierClimbs::draw(takt::Canvas& canvas) const {
  std::vector<Menu::Row> rows;
  for (const takt::SaveSlot& climb : saves().aside()) rows.push_back(row_of(climb));
  rows.push_back({"Back"});
  draw_panel(canvas, "Earlier climbs", 104 + menu_.height());
  menu_.draw(canvas, rows);
  draw_menu_keys(canvas, input().seat(0), "goes back");
}

}  // namespace tower
