#include "tower/game.hpp"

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
  takt::Game game{.name = "tower", .size = screen, .icon = assets / "icon.png"};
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

  game.start = [levels = assets / "levels"](takt::Simulation& simulation) {
    simulation.shared<Shared>().levels = {
        load_level(levels / "causeway.txt"), load_level(levels / "stairs.txt"),
        load_level(levels / "ramparts.txt"), load_level(levels / "lamp.txt")};
  };
  return game;
}

}  // namespace tower
