// Lets the player choose one of the games, then plays it with the same flags.
#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cartridge/game.hpp"
#include "grove/game.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "takt/host/files.hpp"
#include "takt/host/tools.hpp"
#include "takt/saves.hpp"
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

constexpr std::array<Entry, 6> entries{{
    {"Vault", "Six rooms of levers, locks and fire", vault::game},
    {"Pong", "Against the computer or a friend", pong::game},
    {"Cartridge", "A cutscene, an instrument and a seed gun", cartridge::game},
    {"Swarm", "One boss and 20,000 bullets", swarm::game},
    {"Tower", "A platformer for one or two",
     [] { return tower::game(takt::host::program_folder() / "assets/tower"); }, true},
    {"Grove", "An adventure for one to four",
     [] { return grove::game(takt::host::program_folder() / "assets/grove/content"); }, true},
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
      const float top = 118 + (62 * static_cast<float>(i));
      if (i == line_) canvas.rounded_rect({180, top - 4, 600, 62}, 12, rgb(0x2d3a63));
      canvas.text(entries[i].title, {200, top}, {26});
      canvas.text(entries[i].blurb, {200, top + 32}, {16, rgb(0xaab2d0)});
    }
    canvas.text("Space starts. In every game, Backspace rewinds and F1 inspects.", {200, 500},
                {15, rgb(0x8a94b8)});
  }

  std::size_t line_ = 0;
};

// What follows the flag, if it is given.
std::optional<std::string_view> value_of(std::string_view flag, std::span<char* const> arguments) {
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view argument = arguments[i];
    if (argument == flag && i + 1 < arguments.size()) return arguments[i + 1];
    if (argument.starts_with(std::string{flag} + '=')) return argument.substr(flag.size() + 1);
  }
  return std::nullopt;
}

// The game that a replay or a save on the command line is of. The host reports a file that cannot be read.
const Entry* game_of_file(std::span<char* const> arguments) try {
  const std::filesystem::path replay = value_of("--replay", arguments).value_or("");
  const std::filesystem::path save = value_of("--load", arguments).value_or("");
  std::string name;  // a pipe can be read only once
  if (is_regular_file(replay)) name = takt::ReplayHeader::load(replay).game;
  if (is_regular_file(save)) name = takt::Save::load(save).replay.header.game;
  for (const Entry& entry : entries)
    if (entry.game().name == name) return &entry;
  return nullptr;
} catch (const std::exception&) {
  return nullptr;
}

int play(const Entry& entry, int argc, char** argv) {
  return takt::host::run(entry.game(), argc, argv,
                         takt::host::with_tools({.keep_settings = entry.keep_settings}));
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  if (const Entry* entry = game_of_file(arguments)) return play(*entry, argc, argv);
  for (const std::string_view flag : {"--save", "--explore", "--invite", "--listen", "--join"}) {
    const auto is_flag = [&](std::string_view word) { return word.substr(0, word.find('=')) == flag; };
    if (std::ranges::none_of(arguments, is_flag) || value_of("--load", arguments)) continue;
    std::cerr << flag << " needs a game, as in: ./run tower " << flag << " ...\n";
    return 2;
  }

  takt::Game menu{.name = "Takt"};
  menu.scenes.add<Menu>("menu");
  const int status = takt::host::run(menu, argc, argv, takt::host::with_tools());
  if (status != 0 || !choice) return status;
  return play(*choice, argc, argv);
}
