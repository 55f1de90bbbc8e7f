#include "tower/game.hpp"

#include <future>

#include "takt/simulation.hpp"
#include "tower/scenes.hpp"

namespace tower {

Shared::Shared() {
  takt::watch("level", run.level);
  takt::watch("sparks", run.sparks);
  takt::watch("wings", run.wings);
  takt::watch("won", run.won);
  takt::watch("times", [this] { return takt::Digest{}.add(run.seconds, best_seconds, best_name).value(); });
}

takt::Game game(const std::filesystem::path& assets) {
  using takt::Key;
  takt::Game game{.name = "tower", .size = screen, .icon = assets / "icon.png", .version = 1};
  game.scenes.add<Title>("title");
  game.settings.add(screen_shake);

  game.bindings.bind(jump, Key::space).bind(jump, Key::z).bind(jump, takt::PadButton::a);
  game.bindings.bind(Action::left, Key::j, 1).bind(Action::right, Key::l, 1).bind(jump, Key::i, 1);

  const auto file = [&](const std::string& name) { return assets / "sounds" / (name + ".ogg"); };
  game.tracks = {{music::dusk, {file("dusk"), 5.6s, 28s}},
                 {music::climb, {file("climb"), 5.4s, 34.2s}},
                 {music::moth, {file("moth"), 4.2s, 15.4s}}};
  game.clips = {{sound::jump, file("jump")},   {sound::land, file("land")},
                {sound::spark, file("spark")}, {sound::prize, file("prize")},
                {sound::stomp, file("stomp")}, {sound::hurt, file("hurt")},
                {sound::spit, file("spit")},   {sound::slam, file("slam")},
                {sound::blip, file("blip")},   {sound::fanfare, file("fanfare")}};

  // Each checkpoint starts the game anew, and the files are read only the first time.
  const auto read_levels = [folder = assets / "levels"] {
    return std::array{load_level(folder / "causeway.txt"), load_level(folder / "stairs.txt"),
                      load_level(folder / "ramparts.txt"), load_level(folder / "lamp.txt")};
  };
  const auto cached = [levels = std::async(std::launch::deferred, read_levels).share()]() -> const auto& {
    const takt::Outside outside;
    return levels.get();
  };
  game.start = [cached](takt::Simulation& simulation) { simulation.shared<Shared>().levels = cached(); };
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Shared>().resume(checkpoint);
    simulation.scenes<Shared>().push<Climb>();
  };
  game.find_bests = find_bests;
  return game;
}

}  // namespace tower
