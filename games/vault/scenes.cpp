#include <cstdint>

#include "digest.hpp"
#include "paused.hpp"
#include "takt/scene.hpp"
#include "vault/game.hpp"
#include "vault/state.hpp"

namespace vault {
namespace {

using takt::Action;

// Of all that has no watch of its own.
std::uint64_t digest(const Vault& vault) {
  games::Digest sum;
  for (const Lever* lever : levers_of(vault)) sum.add(lever->on.get());
  for (const Plate* plate : plates_of(vault)) sum.add(plate->down.get());
  for (const Door* door : doors_of(vault)) sum.add(door->gap);
  for (const Wisp& wisp : vault.roost.wisps) sum.add(wisp.position.get(), wisp.awake, wisp.warding);
  sum.add(vault.hero.facing, vault.twins.time_left, vault.furnace.charge, vault.seconds);
  return sum.value();
}

void watch(const Vault& vault) {
  takt::watch("hero.x", vault.hero.position.get().x);
  takt::watch("hero.y", vault.hero.position.get().y);
  takt::watch("hero.room", vault.hero.room);
  takt::watch("hero.wards", vault.hero.wards);
  takt::watch("hero.heat", vault.hero.heat);
  takt::watch("gatehouse.open", vault.gatehouse.door.open);
  takt::watch("lock.stage", vault.lock.stage);
  takt::watch("twins.west", vault.twins.west.on);
  takt::watch("twins.east", vault.twins.east.on);
  takt::watch("roost.lever", vault.roost.lever.on);
  takt::watch("roost.came", vault.roost.census.came);
  takt::watch("roost.left", vault.roost.census.left);
  takt::watch("roost.inside", vault.roost.census.inside);
  takt::watch("furnace.button", vault.furnace.button.down);
  takt::watch("furnace.clicked", vault.furnace.clicked);
  takt::watch("won", vault.treasury.won);
  takt::watch("digest", [&] { return digest(vault); });
}

class Heist final : public takt::Scene<> {
  void enter() override {
    watch(vault_);
    start_hero(vault_, input(), audio());
    start_mechanisms(vault_, audio());
  }

  void handle_input() override {
    if (input()[Action::pause].pressed()) scenes().push<games::Paused>();
    if (input()[Action::confirm].pressed() && vault_.treasury.won.get()) scenes().replace<Heist>();
  }

  void update() override {
    if (!vault_.treasury.won.get()) vault_.seconds += takt::dt();
  }

  void draw(takt::Canvas& canvas) const override { vault::draw(vault_, canvas); }

  Vault vault_;
};

}  // namespace

takt::Game game() {
  takt::Game game{.name = "vault"};
  game.scenes.add<Heist>("heist").add<games::Paused>("paused");
  return game;
}

}  // namespace vault
