#include "tower/menu.hpp"

#include "tower/palette.hpp"

namespace tower {
namespace {

constexpr std::size_t rows_in_view = 10;
constexpr float row_height = 36;

}  // namespace

Task<> Menu::browse(const takt::Controls& input, takt::Audio& audio) {
  for (;;) {
    const auto key = co_await takt::any(input[Action::up].pressed(), input[Action::down].pressed());
    marked = (marked + (key.index() == 0 ? size - 1 : 1)) % size;
    audio.play(takt::Clip{sound::blip});
  }
}

Task<std::size_t> Menu::choose(const takt::Controls& input, takt::Audio& audio) {
  co_await takt::any(browse(input, audio), input[Action::confirm].pressed(),
                     takt::until([&] { return take_click(input.mouse()); }));
  audio.play(takt::Clip{sound::spark});
  co_return marked;
}

bool Menu::take_click(const takt::MouseInput& mouse) {
  const Vec2 point{static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
  if (mouse.clicks == 0 || !Rect{corner.x, corner.y, width, height()}.contains(point)) return false;
  if (std::exchange(clicked_in, takt::frame()) == takt::frame()) return false;
  marked = first_shown() + static_cast<std::size_t>((point.y - corner.y) / row_height);
  return true;
}

std::size_t Menu::first_shown() const { return marked < rows_in_view ? 0 : marked + 1 - rows_in_view; }

float Menu::height() const { return row_height * static_cast<float>(std::min(size, rows_in_view)); }

void Menu::draw(takt::Canvas& canvas, std::span<const Row> rows) const {
  Vec2 at = corner;
  for (std::size_t index = first_shown(); index < std::min(rows.size(), first_shown() + rows_in_view);
       ++index, at.y += row_height) {
    if (index == marked) canvas.rounded_rect({at.x, at.y, width, 34}, 17, color::gold);
    const takt::Color ink = index == marked ? color::night : color::cream;
    canvas.text(rows[index].label, at + Vec2{20, 5}, {20, ink});
    canvas.text(rows[index].value, at + Vec2{width - 20, 5}, {20, ink, takt::Align::right});
  }
}

void draw_menu_keys(takt::Canvas& canvas, const takt::Seat& seat, std::string_view back) {
  std::string keys = seat.control_name(Action::confirm) + " chooses";
  if (!back.empty()) keys.append("\n").append(seat.control_name(Action::pause)).append(" ").append(back);
  canvas.text(keys, {screen.x - 16, 40}, {15, color::cream, takt::Align::right});
}

}  // namespace tower
