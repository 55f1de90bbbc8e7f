#include <algorithm>

#include "grove/room.hpp"

namespace grove {
namespace {

constexpr std::array cloaks{takt::rgb(0xffa494), takt::rgb(0x9cd8ff), takt::rgb(0xffe58a),
                            takt::rgb(0xd9b0ff)};
constexpr takt::Color night{16, 20, 36, 200};

}  // namespace

void Figure::draw(takt::Canvas& canvas, takt::Color tint) const {
  sprite.draw(canvas, position.at(canvas.moment()), tint.faded(blinking ? 0.35F : 1));
}

void Room::draw(takt::Canvas& canvas) const {
  {
    const auto enlarged = canvas.transform({.scale = 2});
    map().draw_under("Figures", canvas, map().area);
    if (!gate_is_open()) {
      for (const kit::MapObject* gate : gates_) map().draw_tile(gate->gid, canvas, gate->area);
    }
    villagers_.draw(canvas);
    coins.draw(canvas);
    foes_.draw(canvas);
    for (const Hero& hero : heroes)
      hero.draw(canvas, cloaks[hero.seat.index()].faded(hero.hearts > 0 ? 1 : 0.3F));
    spores.draw(canvas);
    map().draw_over("Figures", canvas, map().area);
    draw_purse_and_hearts(canvas);
  }
  const kit::Language& language = assets().words.of_viewer(canvas, input());
  canvas.text(language(map().properties.text("title")), {screen.x / 2, 44},
              {32, takt::Color{}.faded(banner_), takt::Align::center});
  const std::string key = input().seat(canvas.viewer().seat()).control_name(Action::confirm);
  canvas.text(language({"{0} attacks and talks", kit::Text::verbatim(key)}), {screen.x / 2, 84},
              {16, takt::Color{}.faded(banner_), takt::Align::center});
  canvas.fill(takt::rgb(0).faded(darkness_));
  ui_.draw(canvas, input(), assets().words);
}

void Room::draw_purse_and_hearts(takt::Canvas& canvas) const {
  const kit::Sheet& figures = assets().figures;
  const Progress& progress = shared().progress;
  canvas.rounded_rect({2, 2, 36, 12}, 6, night);
  figures.draw(canvas, figures.tag("coin").first, {9, 8});
  canvas.text(std::to_string(progress.coins), {16, 2.5F}, {9});

  float left = 42;
  for (const Hero& hero : heroes) {
    const float width = 16 + (9 * static_cast<float>(progress.hearts));
    canvas.rounded_rect({left, 2, width, 12}, 6, night);
    canvas.circle({left + 6, 8}, 3, cloaks[hero.seat.index()]);
    for (int heart = 0; heart < progress.hearts; ++heart)
      figures.draw(canvas, figures.tag("heart").first, {left + 17 + (9 * static_cast<float>(heart)), 8},
                   {.tint = takt::Color{}.faded(heart < hero.hearts ? 1 : 0.25F)});
    left += width + 4;
  }
  for (const Foe& foe : foes_) {
    if (!foe.is_boss) continue;
    canvas.rounded_rect({178, 258, 124, 8}, 4, night);
    canvas.rounded_rect({180, 260, 4 * static_cast<float>(foe.hearts), 4}, 2, takt::rgb(0xe060c0));
  }
}

}  // namespace grove
