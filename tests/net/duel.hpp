#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "takt/gameplay.hpp"
#include "takt/simulation.hpp"
#include "takt/skip.hpp"
#include "takt/takt.hpp"

// A game with one action for each thing that rollback makes hard.

namespace duel {

inline constexpr takt::Action block{
    0, "block"};  ///< held by the second seat: stops `strike`, `crash` and `rest`
inline constexpr takt::Action strike{1, "strike"};   ///< ends the game
inline constexpr takt::Action crash{2, "crash"};     ///< a fault
inline constexpr takt::Action ring{3, "ring"};       ///< a sound, as soon as any seat holds it
inline constexpr takt::Action fetch{4, "fetch"};     ///< asks the inbox
inline constexpr takt::Action film{5, "film"};       ///< starts a cutscene and skips it
inline constexpr takt::Action name{6, "name"};       ///< the second seat types
inline constexpr takt::Action rest{7, "rest"};       ///< a checkpoint
inline constexpr takt::Action load{8, "load"};       ///< asks for the autosave
inline constexpr takt::Action mute{9, "mute"};       ///< turns the first seat's music off, whoever presses it
inline constexpr takt::Action rebind{10, "rebind"};  ///< the first seat's `block`, whoever presses it
inline constexpr takt::Action quit{11, "quit"};      ///< the second seat leaves
inline constexpr int film_frames = 300;

/// What differs from one machine to the next.
struct Local {
  std::string answer = "local";
  int work_started = 0;
  std::int64_t strays_in_frame = -1;
  bool film_fetches = false;
  bool pauses_with_help = false;
};

struct State {
  Local* local = nullptr;
  std::array<int, 4> places{};
  std::array<int, 4> absences{};
  int stray = 0;
  int films = 0;
  int rests = 0;
  takt::string fetched;
  takt::string name;
};

struct Menu : takt::Scene<State> {
  takt::Task<> run() override { co_await input()[takt::Action::confirm].pressed(); }
};

struct Help : Menu {};

struct Fight : takt::Scene<State> {
  void enter() override {
    for (auto task : {&Fight::fetches, &Fight::shows_films, &Fight::names, &Fight::loads, &Fight::rebinds})
      scope().spawn([this, task] { return (this->*task)(); });
  }

  void update() override {
    State& state = shared();
    for (std::size_t index = 0; index < takt::Input::seat_count; ++index) {
      const takt::Seat& seat = input().seat(index);
      if (seat[takt::Action::right].held()) state.places[index] += takt::random(1, 9);
      state.places[index] += seat.mouse().moved_x + static_cast<int>(seat.axis(takt::Axis::left_x) * 10);
      state.absences[index] += seat.present() ? 0 : 1;
    }
    if (takt::frame() == state.local->strays_in_frame) ++state.stray;
    const bool both_ring = input().seat(0)[ring].held() && input().seat(1)[ring].held();
    if (input()[ring].pressed() && !both_ring) audio().play(takt::Tone{});
    if (input()[takt::Action::pause].pressed())
      state.local->pauses_with_help ? scenes().push<Help>() : scenes().push<Menu>();
    if (input()[mute].pressed()) input().seat(0).set(takt::setting::music_volume, 0);
    if (input()[quit].pressed()) input().seat(1).leave();
    if (input().seat(1)[block].held()) return;
    if (input()[strike].pressed()) finish();
    if (input()[crash].pressed()) scope().spawn(crashes);
    if (input()[rest].pressed()) saves().checkpoint(std::array{static_cast<std::byte>(state.rests + 1)});
  }

  static takt::Task<> crashes() {
    throw std::runtime_error{"crashed"};
    co_return;
  }

  takt::Task<> fetch_one() {
    try {
      shared().fetched += co_await inbox().request<std::string>([local = shared().local](auto sender) {
        ++local->work_started;
        sender.send(local->answer);
      });
    } catch (const takt::Error& error) {
      shared().fetched = error.what();
    }
  }

  takt::Task<> fetches() {
    for (;;) {
      co_await input()[fetch].pressed();
      co_await fetch_one();
    }
  }

  takt::Task<> cutscene() {
    co_await takt::wait_frames(film_frames);
    if (shared().local->film_fetches) co_await fetch_one();
  }

  takt::Task<> shows_films() {
    for (;; ++shared().films) {
      co_await input()[film].pressed();
      co_await takt::skippable(input()[film].held(), cutscene());
    }
  }

  takt::Task<> loads() {
    co_await input()[duel::load].pressed();
    const takt::SaveResult result = co_await saves().load(takt::SaveSlot::autosave);
    shared().fetched = result.cause;
  }

  takt::Task<> rebinds() {
    co_await input()[rebind].pressed();
    const takt::Rebinding result = co_await input().seat(0).rebind(block);
    shared().fetched = result.outcome == takt::Rebinding::Outcome::cancelled ? "cancelled" : "bound";
  }

  takt::Task<> names() {
    for (;;) {
      co_await input()[name].pressed();
      co_await input().seat(1).edit_text(shared().name, 20);
    }
  }
};

inline takt::Game game(Local& local) {
  takt::Game game{.name = "duel"};
  game.scenes.add<Fight>("fight");
  game.scenes.add<Menu>("menu");
  game.scenes.add<Help>("help");
  game.start = [&local](takt::Simulation& simulation) {
    State& state = simulation.shared<State>();
    state.local = &local;
    simulation.world().watch("films", state.films);
    simulation.world().watch("stray", state.stray);
    simulation.world().watch("digest", [&state] {
      return takt::Digest{}.add(state.places, state.absences, state.rests, state.fetched, state.name).value();
    });
  };
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<State>().rests = std::to_integer<int>(checkpoint.value.at(0));
  };
  return game;
}

}  // namespace duel
