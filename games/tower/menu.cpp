#include "tower/menu.hpp"

#include "tower/palette.hpp"

namespace tower {

Task<> Menu::browse(const takt::Controls& input, takt::Audio& audio) {
  for (;;) {
    const auto key = co_await takt::any(input[Action::up].pressed(), input[Action::down].pressed());
    marked = (marked + (key.index() == 0 ? size - 1 : 1)) % size;
    audio.play(takt::Clip{sound::blip});
  }
}

Task<std::size_t> Menu::choose(const takt::Controls& input, takt::Audio& audio) {
  co_await takt::any(browse(input, audio), input[Action::confirm].pressed());
  audio.play(takt::Clip{sound::spark});
  co_return marked;
}

void Menu::draw(takt::Canvas& canvas, std::span<const Row> rows, Vec2 corner, float width) const {
  for (std::size_t index = 0; index < rows.size(); ++index, corner.y += 36) {
    if (index == marked) canvas.rounded_rect({corner.x, corner.y, width, 34}, 17, color::gold);
    const takt::Color ink = index == marked ? color::night : color::cream;
    canvas.text(rows[index].label, corner + Vec2{20, 5}, {20, ink});
    canvas.text(rows[index].value, corner + Vec2{width - 20, 5}, {20, ink, takt::Align::right});
  }
}

}  // namespace tower
