// The kit's lobby, in the tower's colours. The climb starts as soon as the friend is there.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {

Task<> Invite::run() {
  shared().run = {};
  takt::Inviting inviting{.checkpoint = shared().progress(), .slot = takt::SaveSlot::autosave};
  co_await takt::kit::lobby_menu(ui_, input(), together(), std::move(inviting));
}

void Invite::draw(takt::Canvas& canvas) const {
  draw_vista(canvas, 0);
  ui_.draw(canvas, input());
  draw_menu_keys(canvas, input().seat(0), "goes back");
}

}  // namespace tower
