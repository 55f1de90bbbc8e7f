#include "grove/room.hpp"

namespace grove {

Task<> Room::talk_to_elder(Hero& hero) {
  Progress& progress = shared().progress;
  const auto say = [&](const kit::Text& words) { return ui_.say(hero.seat, "The elder", words); };
  if (progress.has_quest) co_return co_await say("The gate is open. See the trader before you go.");

  co_await say("A great toadstool has taken root beyond the woods, and its slimes eat all that grows.");
  const std::vector<kit::Text> answers{"We will go.", "What is in it for us?", "Not today."};
  for (;;) {
    const std::size_t answer = co_await ui_.ask(hero.seat, "The elder", "Will you drive it out?", answers);
    if (answer == 2) co_return;
    if (answer == 0) break;
    if (std::exchange(progress.had_gift, true)) {
      co_await say("My purse is empty.");
    } else {
      progress.coins += 12;
      co_await say("Take my savings, then.");
    }
  }
  progress.has_quest = true;
  beep(330, 2);
  co_await say("Then I open the gate. Be careful!");
}

Task<> Room::shop(Hero& hero) {
  constexpr int sword_price = 10;
  constexpr int heart_price = 5;
  Progress& progress = shared().progress;
  kit::Menu menu{"The trader"};
  const auto stock = [&] {
    menu.note = {"You have {0} coins.", progress.coins};
    menu.rows = {
        {"A sharper sword", {"{0} coins", sword_price}, !progress.has_sword && progress.coins >= sword_price},
        {"One more heart", {"{0} coins", heart_price}, progress.coins >= heart_price},
        {"Back"}};
  };
  for (;;) {
    const std::optional<std::size_t> row = co_await ui_.choose(hero.seat, menu, stock);
    if (row == 0U) {
      progress.coins -= sword_price;
      progress.has_sword = true;
    } else if (row == 1U) {
      progress.coins -= heart_price;
      ++progress.hearts;
      for (Hero& each : heroes) each.hearts = progress.hearts;
    } else {
      co_return;
    }
  }
}

}  // namespace grove
