// Takt plays a shop by itself. It finds the way to a goal, and the input that breaks a rule.

#include <iostream>
#include <takt/explorer.hpp>
#include <takt/gameplay.hpp>

using takt::Action;

struct Shop : takt::Scene<> {
  void enter() override {
    takt::watch("gold", gold);
    takt::watch("potions", potions);
    takt::watch("stocked", [this] { return potions == 5; });
    takt::always("gold is never negative", [this] { return gold >= 0; });
    scope().spawn(&Shop::buy, this, Action::left);
    scope().spawn(&Shop::buy, this, Action::right);
  }

  takt::Task<> buy(Action counter) {
    for (;; co_await takt::next_frame()) {
      co_await input()[counter].pressed();
      if (gold < 10) continue;
      co_await takt::wait_frames(3);  // the fault: meanwhile the other counter can take the same gold
      gold -= 10;
      ++potions;
    }
  }

  int gold = 50;
  int potions = 0;
};

int main() {
  takt::Game game{.name = "shop"};
  game.scenes.add<Shop>("shop");

  const auto win = takt::explore(game, {.frames = 100'000, .goal = "stocked"});
  const bool can_be_won = win.goal && win.goal->verified;

  const auto search = takt::explore(game, {.frames = 100'000});
  for (const takt::Finding<takt::Replay>& fault : search.faults)
    std::cout << fault.message << '\n' << takt::to_script(fault.replay, game.bindings);

  return can_be_won && search.faults.size() == 1 ? 0 : 1;
}
