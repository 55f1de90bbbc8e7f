// Hearts, the clock and the speech box.
#include <algorithm>

#include "tower/draw.hpp"

namespace tower {
namespace {

constexpr std::array<std::pair<std::string_view, takt::Color>, 3> name_tags{
    {{"The Keeper", color::mint}, {"Pip", color::coral}, {"The Moth", color::violet}}};

void draw_speech(takt::Canvas& canvas, const SpeechBox& box, const takt::Seat& seat) {
  const auto& [speaker, words] = *box.speech;
  canvas.rounded_rect({158, 68, 644, 134}, 14, color::slate);
  canvas.rounded_rect({160, 70, 640, 130}, 12, color::night);
  const auto& [name, ink] = name_tags[static_cast<std::size_t>(speaker)];
  canvas.text(name, {182, 82}, {17, ink});

  // Broken into lines first, so that no word jumps as it grows, and cut between whole characters.
  std::size_t shown = box.shown;
  while (shown < words.size() && (static_cast<unsigned char>(words[shown]) & 0xC0U) == 0x80U) ++shown;
  Vec2 pen{182, 110};
  for (const std::string_view line : canvas.text_lines(words, {.size = 19, .wrap = 596})) {
    const auto start = static_cast<std::size_t>(line.data() - words.data());
    if (start < shown) canvas.text(line.substr(0, shown - start), pen, {19, color::cream});
    pen.y += 25;
  }
  canvas.text(
      seat.control_name(Action::confirm) + " goes on     " + seat.control_name(Action::pause) + " skips",
      {756, 174}, {13, color::mist, takt::Align::right});
  if (box.more) shape(canvas, {{768, 176}, {784, 176}, {776, 187}}, color::gold);
}

void draw_boss_health(takt::Canvas& canvas, int health) {
  canvas.rounded_rect({324, 16, 312, 22}, 11, color::night.faded(0.8F));
  for (int part = 0; part < moth_health; ++part)
    canvas.rounded_rect({332 + (50 * static_cast<float>(part)), 22, 46, 10}, 5,
                        part < health ? color::violet : color::shadow);
}

}  // namespace

std::string clock_text(double seconds) {
  const auto tenths = static_cast<long>(seconds * 10);
  return std::to_string(tenths / 600) + (tenths % 600 < 100 ? ":0" : ":") +
         std::to_string(tenths % 600 / 10) + "." + std::to_string(tenths % 10);
}

std::string controls_text(const takt::Seat& seat) {
  return "Run: " + seat.control_name(Action::left) + ", " + seat.control_name(Action::right) +
         "     Jump: " + seat.control_name(jump);
}

void draw_hud(takt::Canvas& canvas, const Stage& stage) {
  for (float y = 28; const Hero& hero : stage.heroes) {
    canvas.rounded_rect({14, y - 16, 104, 32}, 16, color::night.faded(0.7F));
    for (int each = 0; each < full_hearts; ++each)
      draw_heart(canvas, {38 + (28 * static_cast<float>(each)), y},
                 each < hero.hearts ? hero.cloak : color::stone);
    y += 38;
  }
  canvas.rounded_rect({766, 12, 180, 32}, 16, color::night.faded(0.7F));
  draw_spark(canvas, {786, 28});
  canvas.text(std::to_string(stage.run.sparks), {800, 17}, {18, color::gold});
  canvas.text(clock_text(stage.run.seconds), {856, 17}, {18, color::cream});

  if (stage.boss_health) draw_boss_health(canvas, *stage.boss_health);
  if (stage.box) return draw_speech(canvas, *stage.box, stage.input.seat(0));
  if (stage.seconds < 3)
    canvas.text(stage.level.name, {480, 100},
                {36, color::cream.faded(3 - static_cast<float>(stage.seconds)), takt::Align::center});
}

}  // namespace tower
