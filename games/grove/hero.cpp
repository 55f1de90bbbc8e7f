// Each seat has one of these tasks, so one player can talk or shop while the others fight.
#include <algorithm>

#include "grove/room.hpp"

namespace grove {

// On a sofa a player joins with a press, and over a network by being there.
Task<> Room::attend(takt::Seat& seat) {
  bool& on_sofa = shared().progress.on_sofa[seat.index()];
  const auto is_there = [&] { return together().is_shared() ? seat.present() : on_sofa; };
  for (;;) {
    co_await takt::until(
        [&] { return is_there() || (seat[Action::confirm].pressed() && !ui_.busy(seat.index())); });
    if (!together().is_shared()) {
      on_sofa = true;
      ui_.seats_on_screen = std::max(ui_.seats_on_screen, seat.index() + 1);
    }
    const Vec2 place = heroes.empty() ? map().object("start").place : heroes.front().at();
    const auto hero = heroes.emplace(heroes.end(), assets().figures, place, seat);
    hero->hearts = shared().progress.hearts;
    co_await takt::any(move(*hero), act(*hero), suffer(*hero), takt::until([&] { return !is_there(); }));
    heroes.erase(hero);
    co_await takt::next_frame();
  }
}

Task<> Room::move(Hero& hero) {
  for (;; co_await takt::next_frame()) {
    const Vec2 wish = is_in_play(hero) ? hero.seat.movement() : Vec2{};
    hero.walk(grid, wish * 90);
    hero.sprite.loop(wish == Vec2{} ? "stand" : "walk");
    for (const Figure& coin : coins) {
      if (kit::distance(coin.at(), hero.at()) > 24 || !coins.remove(coin)) continue;
      shared().progress.coins += 2;
      beep(880, 1.5F, takt::Wave::triangle);
    }
  }
}

Task<> Room::act(Hero& hero) {
  const auto stands_at = [&](std::string_view type) {
    return std::ranges::any_of(map().objects_of(type), [&](const kit::MapObject* one) {
      return kit::distance(one->place, hero.at()) < 30;
    });
  };
  for (;;) {
    const auto key =
        co_await takt::any(hero.seat[Action::pause].pressed(), hero.seat[Action::confirm].pressed());
    if (!is_in_play(hero)) continue;
    if (key.index() == 0) {
      co_await pause(hero);
    } else if (stands_at("elder")) {
      co_await talk_to_elder(hero);
    } else if (stands_at("trader")) {
      co_await shop(hero);
    } else {
      beep(500, 0.5F, takt::Wave::noise);
      co_await hero.sprite.play("attack");
    }
  }
}

Task<> Room::suffer(Hero& hero) {
  for (;;) {
    co_await hero.struck;
    beep(160, 0.5F);
    hero.seat.rumble(0.6F, 150ms);
    if (--hero.hearts == 0) {
      co_await takt::wait(3s);
      hero.position.teleport(map().object("start").place);
      hero.hearts = shared().progress.hearts;
    }
    co_await takt::timeout(1.5s, takt::toggle(hero.blinking, 80ms));
  }
}

Task<> Room::pause(Hero& hero) {
  kit::Menu menu{"Paused",
                 {{"Go on"}, {"Options"}, {.label = "Save", .enabled = saves().available()}, {"Leave"}}};
  for (;;) {
    const std::optional<std::size_t> row = co_await ui_.choose(hero.seat, menu);
    if (row == 1U) {
      co_await options(ui_, hero.seat, assets());
    } else if (row == 2U) {
      co_await kit::save_menu(ui_, hero.seat, saves(), map().properties.text("title"));
    } else {
      if (row == 3U) co_await leave_game(hero);
      co_return;
    }
  }
}

Task<> Room::leave_game(Hero& hero) {
  if (together().is_shared()) {
    hero.seat.leave();
  } else if (hero.seat.index() > 0) {
    shared().progress.on_sofa[hero.seat.index()] = false;
  } else {
    const takt::SaveResult result =
        co_await saves().save(takt::SaveSlot::autosave, map().properties.text("title"));
    if (result.outcome != takt::SaveResult::Outcome::loaded) scenes().replace<Title>();
  }
}

}  // namespace grove
