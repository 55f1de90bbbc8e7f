// The lobby. The climb starts as soon as the friend is there.
#include "tower/draw.hpp"
#include "tower/scenes.hpp"

namespace tower {

Task<takt::NetCode> Invite::run() {
  Shared& all = shared();
  all.run = {};
  takt::Hosting hosting{.checkpoint = all.progress(), .slot = takt::SaveSlot::autosave, .own_lobby = true};
  const auto end =
      co_await takt::any(together().host(std::move(hosting)), offer_link(), input()[Action::pause].pressed());
  co_return end.index() == 0 ? std::get<0>(end) : takt::NetCode::left;
}

Task<> Invite::offer_link() {
  for (;;) {
    const std::size_t row = co_await menu_.choose(input(), audio());
    if (row == 1) co_return;
    together().copy_link();
  }
}

void Invite::draw(takt::Canvas& canvas) const {
  using Step = takt::Lobby::Stage;
  const Step stage = together().lobby().stage;
  const takt::SaveSlot* saved = saves().slot(takt::SaveSlot::autosave);
  std::string words = stage == Step::wants_link ? "Paste your friend's link, with Ctrl+V." : "Connecting…";
  if (stage == Step::joined) words = "You are in. Your friend starts the climb.";
  if (stage == Step::hosting) {
    words = "Send your friend the link, or let them scan this code.\n\nYou climb on from ";
    words.append(saved && !saved->name.empty() ? std::string_view{saved->name} : "the first floor");
    words += ".\n\nTo join a friend, paste their link.";
  }

  draw_vista(canvas, 0);
  canvas.rounded_rect({60, 50, 680, 420}, 16, color::night.faded(0.85F));
  canvas.text("Play with a friend", {100, 68}, {38, color::gold});
  canvas.text(words, {100, 140}, {.size = 18, .color = color::cream, .wrap = 310});
  if (stage == Step::hosting) canvas.invitation_code({430, 140, 290, 290});
  menu_.draw(canvas, std::array<Menu::Row, 2>{{{"Copy the link"}, {"Back"}}});
  draw_menu_keys(canvas, input().seat(0), "goes back");
}

}  // namespace tower
