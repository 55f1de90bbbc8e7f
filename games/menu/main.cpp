// Lets the player choose one of the games, then plays it with the same flags.
#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "cartridge/game.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "takt/host/files.hpp"
#include "takt/host/tools.hpp"
#include "takt/replay.hpp"
#include "tower/game.hpp"
#include "vault/game.hpp"

namespace {

using takt::Action;
using takt::rgb;

struct Entry {
  std::string_view title;
  std::string_view blurb;
  takt::Game (*game)();
  bool keep_settings = false;
};

constexpr std::array<Entry, 5> entries{{
    {"Vault", "Six rooms of levers, locks and fire", vault::game},
    {"Pong", "Against the computer or a friend", pong::game},
    {"Cartridge", "A cutscene, an instrument and a seed gun", cartridge::game},
    {"Swarm", "One boss and 20,000 bullets", swarm::game},
    {"Tower", "A platformer for one or two",
     [] { return tower::game(takt::host::program_folder() / "assets/tower"); }, true},
}};

const Entry* choice = nullptr;  // outlives the menu's world

class Menu final : public takt::Scene<> {
  void update() override {
    if (input()[Action::up].pressed()) line_ = (line_ + entries.size() - 1) % entries.size();
    if (input()[Action::down].pressed()) line_ = (line_ + 1) % entries.size();
    if (input()[Action::confirm].pressed()) choice = &entries[line_];
    if (input()[Action::confirm].pressed() || input()[Action::pause].pressed()) finish();
  }

  void draw(takt::Canvas& canvas) const override {
    canvas.fill(rgb(0x0d1220));
    canvas.text("Takt", {200, 40}, {56, rgb(0xffc94d)});
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const float top = 125 + (72 * static_cast<float>(i));
      if (i == line_) canvas.rounded_rect({180, top - 8, 600, 72}, 12, rgb(0x2d3a63));
      canvas.text(entries[i].title, {200, top}, {26});
      canvas.text(entries[i].blurb, {200, top + 34}, {16, rgb(0xaab2d0)});
    }
    canvas.text("Space starts. In every game, Backspace rewinds and F1 inspects.", {200, 495},
                {15, rgb(0x8a94b8)});
  }

  std::size_t line_ = 0;
};

// The game that a replay on the command line is of. The host reports a file that cannot be read.
const Entry* game_of_replay(int argc, char** argv) try {
  constexpr std::string_view joined = "--replay=";
  std::filesystem::path file;
  for (int i = 1; i < argc; ++i) {
    const std::string_view argument = argv[i];
    if (argument == "--replay" && i + 1 < argc) file = argv[i + 1];
    if (argument.starts_with(joined)) file = argument.substr(joined.size());
  }
  if (!is_regular_file(file)) return nullptr;  // a pipe can be read only once
  const std::string name = takt::Replay::load(file).header.game;
  for (const Entry& entry : entries)
    if (entry.game().name == name) return &entry;
  return nullptr;
} catch (const std::exception&) {
  return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  if (const Entry* recorded = game_of_replay(argc, argv))
    return takt::host::run(recorded->game(), argc, argv, takt::host::with_tools());

  takt::Game menu{.name = "Takt"};
  menu.scenes.add<Menu>("menu");
  const int status = takt::host::run(menu, argc, argv, takt::host::with_tools());
  if (status != 0 || !choice) return status;
  return takt::host::run(choice->game(), argc, argv,
                         takt::host::with_tools({.keep_settings = choice->keep_settings}));
}
