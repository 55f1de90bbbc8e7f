#include "grove/shared.hpp"

namespace grove {

Task<> options(kit::Ui& ui, kit::Who who, const Assets& assets) {
  return kit::options_menu(ui, who, {.words = &assets.words, .actions{{"Attack and talk", Action::confirm}}});
}

Task<> sound_menus(const kit::Ui& ui, takt::Audio& audio) {
  for (;;) {
    const auto event = co_await takt::any(ui.moved, ui.chosen);
    audio.play(takt::Tone{
        .hertz = event.index() == 0 ? 440.0F : 660.0F, .seconds = 0.05F, .wave = takt::Wave::triangle});
  }
}

Task<> Title::run() {
  scope().spawn(sound_menus, ui_, audio());
  kit::Menu menu{.title = "The Grove", .cancellable = false};
  menu.marked = saves().slot(takt::SaveSlot::autosave) ? 0 : 1;
  const auto refresh = [&] {
    menu.rows = {{.label = "Continue", .enabled = saves().slot(takt::SaveSlot::autosave) != nullptr},
                 {"New game"},
                 {.label = "Play with friends", .enabled = together().available()},
                 {.label = "Load", .enabled = saves().available()},
                 {"Options"},
                 {"Quit"}};
  };
  for (;;) {
    const std::optional<std::size_t> row = co_await ui_.choose(input(), menu, refresh);
    if (row == 0U) co_await saves().load(takt::SaveSlot::autosave);
    if (row == 1U) saves().checkpoint(checkpoint_of({}));
    if (row == 2U) {
      takt::Inviting inviting{.seats = 4, .checkpoint = checkpoint_of({}), .slot = takt::SaveSlot::autosave};
      co_await kit::lobby_menu(ui_, input(), together(), std::move(inviting));
    }
    if (row == 3U) co_await kit::load_menu(ui_, input(), saves());
    if (row == 4U) co_await options(ui_, input(), *shared().assets);
    if (row == 5U) co_return;
  }
}

void Title::draw(takt::Canvas& canvas) const {
  {
    const auto enlarged = canvas.transform({.scale = 2});
    const kit::TileMap& woods = shared().assets->rooms[1];
    woods.draw(canvas, woods.area);
  }
  canvas.fill({10, 14, 30, 110});
  ui_.draw(canvas, input(), shared().assets->words);
}

}  // namespace grove
