#include "grove/game.hpp"

#include "grove/room.hpp"
#include "takt/json.hpp"

namespace grove {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, room, coins, hearts, has_quest, had_gift, has_sword, on_sofa)

std::vector<std::byte> checkpoint_of(const Progress& progress) { return takt::to_checkpoint(progress); }

takt::Game game(const std::filesystem::path& content) {
  takt::Game game{.name = "grove", .size = screen, .version = 1};
  game.scenes.add<Title>("title");

  kit::add_content(game, content, &Shared::assets, [](kit::Files& files) {
    return Assets{.rooms{files.map("village.tmx"), files.map("woods.tmx"), files.map("den.tmx")},
                  .figures = files.sheet("figures.json"),
                  .words{{{"English"}, files.language("Deutsch", "german.json")}}};
  });

  // A second player can share the keyboard.
  using takt::Key;
  game.bindings.bind(Action::up, Key::i, 1).bind(Action::down, Key::k, 1).bind(Action::left, Key::j, 1);
  game.bindings.bind(Action::right, Key::l, 1)
      .bind(Action::confirm, Key::o, 1)
      .bind(Action::pause, Key::u, 1);

  game.progress = [](const takt::Simulation& simulation) {
    return checkpoint_of(simulation.shared<Shared>().progress);
  };
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Shared>().progress = takt::from_checkpoint<Progress>(checkpoint);
    simulation.scenes<Shared>().push<Room>();
  };
  return game;
}

}  // namespace grove
