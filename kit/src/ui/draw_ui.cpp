#include <algorithm>
#include <array>

#include "ui/panel.hpp"

namespace takt::kit {
namespace {

constexpr float line_height = 1.25F;  // of the canvas's text

Rect part_of_screen(Vec2 screen, std::optional<std::size_t> seat, std::size_t seats) {
  if (!seat || seats < 2) return {0, 0, screen.x, screen.y};
  const bool quarters = seats > 2;
  return {*seat % 2 == 1 ? screen.x / 2 : 0, quarters && *seat > 1 ? screen.y / 2 : 0, screen.x / 2,
          quarters ? screen.y / 2 : screen.y};
}

// A translation may be longer than its room, and is then drawn smaller.
TextStyle fitted(Canvas& canvas, std::string_view text, const Rect& room, TextStyle style) {
  for (int tries = 0; tries < 8; ++tries, style.size *= 0.9F) {
    const Vec2 size = canvas.text_size(text, style);
    if (size.x <= room.width + 0.5F && size.y <= room.height + 0.5F) break;
  }
  return style;
}

void draw_line(Canvas& canvas, const std::string& text, const Rect& room, TextStyle style) {
  style = fitted(canvas, text, room, style);
  canvas.text(text,
              {room.x + (style.align == Align::right ? room.width : 0),
               room.center().y - (style.size * line_height / 2)},
              style);
}

// Broken into lines first, so that no word jumps as it grows, and cut between whole characters.
void draw_revealed(Canvas& canvas, const std::string& text, float part, const Rect& room, TextStyle style) {
  style.wrap = room.width;
  style = fitted(canvas, text, room, style);
  auto shown = static_cast<std::size_t>(part * static_cast<float>(text.size()));
  while (shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) ++shown;
  Vec2 pen{room.x, room.y};
  for (const std::string_view line : canvas.text_lines(text, style)) {
    const auto start = static_cast<std::size_t>(line.data() - text.data());
    if (start < shown)
      canvas.text(line.substr(0, shown - start), pen, {style.size, style.color, style.align, style.font});
    pen.y += style.size * line_height;
  }
}

void draw_arrow(Canvas& canvas, Vec2 at, float size, Color color) {
  canvas.polygon(std::array{at + Vec2{-size, 0}, at + Vec2{size, 0}, at + Vec2{0, size}}, color);
}

}  // namespace

Ui::Layout Ui::layout_of(const Panel& panel) const {
  const Menu& menu = panel.menu;
  const Rect room = part_of_screen(style.screen, panel.seat, seats_on_screen);
  const float pad = style.text_size * 0.6F;
  const float line = style.text_size * line_height;
  const float code = menu.shows_invitation ? std::min(room.width, room.height) * 0.5F : 0;
  const float width =
      std::min(panel.speech ? style.menu_width * 1.6F : style.menu_width + code, room.width - (2 * pad));
  const float title = menu.title.source.empty() ? 0 : line * (panel.speech ? 1 : 1.5F);
  const float note = menu.note.source.empty() ? 0 : line * 3;
  const float rest = room.height - title - note - ((panel.speech ? 7.0F : 4.0F) * pad);

  Layout layout{.row_height = style.row_height};
  layout.rows_shown =
      std::min(menu.rows.size(), static_cast<std::size_t>(std::max(rest / style.row_height, 1.0F)));
  const float rows = static_cast<float>(layout.rows_shown) * style.row_height;
  const float height = (2 * pad) + title + (panel.speech ? note : std::max(note + rows, code));
  layout.paper = {room.center().x - (width / 2),
                  panel.speech ? room.y + room.height - height - pad : room.center().y - (height / 2), width,
                  height};
  const float inner = width - (2 * pad) - (code > 0 ? code + pad : 0);
  layout.title = {layout.paper.x + pad, layout.paper.y + pad, width - (2 * pad), title};
  layout.note = {layout.title.x, layout.title.y + title, inner, note};
  layout.code = {layout.note.x + inner + pad, layout.note.y, code, code};
  layout.rows = {layout.note.x, layout.note.y + note, inner, rows};
  if (!panel.speech || rows == 0) return layout;

  const float answers = std::min(style.menu_width, width);
  layout.rows_paper = {layout.paper.x + width - answers, layout.paper.y - rows - (2.5F * pad), answers,
                       rows + (2 * pad)};
  layout.rows = {layout.rows_paper.x + pad, layout.rows_paper.y + pad, answers - (2 * pad), rows};
  return layout;
}

void Ui::draw(Canvas& canvas, const Controls& controls, const Words& words) const {
  for (const Panel* panel : panels_) {
    if (panel->seat && !canvas.viewer().plays(*panel->seat)) continue;
    const Seat& viewer = controls.seat(panel->seat.value_or(canvas.viewer().seat()));
    draw_panel(canvas, *panel, viewer, words.of(viewer));
  }
}

void Ui::draw_panel(Canvas& canvas, const Panel& panel, const Seat& viewer, const Language& language) const {
  const Menu& menu = panel.menu;
  const Layout layout = layout_of(panel);
  const float pad = style.text_size * 0.6F;
  const auto letters = [&](Color color, float scale = 1, Align align = Align::left) {
    return TextStyle{style.text_size * scale, color, align, style.font};
  };
  for (const Rect& paper : {layout.paper, layout.rows_paper}) {
    if (paper.width > 0)
      style.draw_paper ? style.draw_paper(canvas, paper) : canvas.rounded_rect(paper, pad, style.paper);
  }
  draw_line(canvas, language(menu.title), layout.title, letters(style.accent, panel.speech ? 1 : 1.3F));
  draw_revealed(canvas, language(menu.note), panel.revealed, layout.note, letters(style.text));
  if (menu.shows_invitation) canvas.invitation_qr(layout.code);
  if (panel.speech && panel.revealed == 1 && menu.rows.empty())
    draw_arrow(
        canvas,
        {layout.paper.x + layout.paper.width - (1.5F * pad), layout.note.y + layout.note.height - (pad / 2)},
        pad / 2, style.accent);

  const std::size_t end = std::min(panel.first_row + layout.rows_shown, menu.rows.size());
  for (std::size_t index = panel.first_row; index < end; ++index) {
    const Row& row = menu.rows[index];
    const Rect area = layout.row(index - panel.first_row);
    Color ink = row.enabled ? style.text : style.disabled;
    if (index == menu.marked) {
      canvas.rounded_rect(area, pad / 2, row.enabled ? style.accent : style.disabled);
      ink = {style.paper.red, style.paper.green, style.paper.blue};
    }
    std::string value = language(row.own_value ? row.own_value(viewer) : row.value);
    if (row.adjusts) value.insert(0, "‹ ").append(" ›");
    const float inner = area.width - (2 * pad);
    const float for_value =
        value.empty() ? 0 : std::min(canvas.text_size(value, letters(ink)).x + pad, inner / 2);
    draw_line(canvas, language(row.label), {area.x + pad, area.y, inner - for_value, area.height},
              letters(ink));
    draw_line(canvas, value, {area.x + pad + inner - for_value, area.y, for_value, area.height},
              letters(ink, 1, Align::right));
  }
  if (panel.first_row > 0)
    draw_arrow(canvas, {layout.rows.center().x, layout.rows.y - 1}, -pad / 2, style.accent);
  if (end < menu.rows.size())
    draw_arrow(canvas, {layout.rows.center().x, layout.rows.y + layout.rows.height + 1}, pad / 2,
               style.accent);
}

}  // namespace takt::kit
