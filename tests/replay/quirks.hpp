#pragma once

#include <chrono>
#include <takt/scene.hpp>
#include <takt/simulation.hpp>
#include <takt/takt.hpp>
#include <takt/toolkit.hpp>

// A game that meets each difference between the rules. The first release recorded quirks.replay from it, so
// neither may change.

namespace quirks {

using takt::Action;
using takt::Task;
using namespace std::chrono_literals;

inline constexpr const char* replay_file = TAKT_SOURCE_DIR "/tests/replay/quirks.replay";
inline constexpr int frames = 120;

struct Seen {
  takt::Scope outside;
  int shots = 0;
  int seat_releases = 0;
  int releases_outside = 0;
};

inline Task<> count_releases(const takt::Button& button, int& count) {
  for (;; ++count) co_await button.released();
}

struct Menu final : takt::Scene<> {
  Task<> run() override { co_await input()[Action::pause].pressed(); }
};

struct Field final : takt::Scene<Seen> {
  void enter() override {
    scope().spawn(count_releases, input()[Action::confirm], shared().shots);
    scope().spawn(count_releases, input().seat(1)[Action::confirm], shared().seat_releases);
    shared().outside.spawn(count_releases, input()[Action::confirm], shared().releases_outside);
    scope().spawn([this]() -> Task<> {
      for (float to = 75;; to += 75) co_await takt::tween(x, to, 125ms);
    });
    hero.spawn([this]() -> Task<> {
      for (;; co_await takt::next_frame()) attacks += input()[Action::up].consume_press(6) ? 1 : 0;
    });
    takt::watch("shots", shared().shots);
    takt::watch("x", x);
    takt::watch("attacks", attacks);
    takt::watch("visible", visible);
    takt::watch("ends", ends);
    takt::watch("hit", [this] { return off.overlaps({0, 0, 2, 2}); });
  }

  void update() override {
    ends += takt::random(1.F, 1.0000001F) > 1 ? 1 : 0;
    if (input()[Action::pause].pressed()) scenes().push<Menu>();
    if (!input()[Action::down].pressed()) return;
    scope().spawn([this]() -> Task<> {
      const takt::PauseToken stun = hero.pause();
      co_await takt::timeout(500ms, takt::toggle(visible, 100ms));
    });
  }

  takt::Scope hero;
  takt::Rect off{1, 1, 0, 0};
  float x = 0;
  int attacks = 0;
  int ends = 0;
  bool visible = true;
};

inline takt::Game game() {
  takt::Game game{.name = "quirks"};
  game.scenes.add<Field>("field");
  return game;
}

}  // namespace quirks
