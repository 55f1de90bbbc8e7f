#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <takt/gameplay.hpp>
#include <takt/saves.hpp>

// A small game with a title, floors, a cutscene and a pause menu, and a loop that plays it.

namespace quest {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;

inline constexpr Action talk{0, "talk"};

struct Progress {
  std::uint8_t floor = 0;
  std::uint8_t coins = 30;
  std::uint8_t keys = 0;
};

struct Shared {
  Shared() {
    takt::watch("all", [this] {
      return takt::Digest{}
          .add(progress.floor, progress.coins, progress.keys, locked, x, jumps, luck)
          .value();
    });
  }

  Progress progress;
  bool locked = false;
  int speed = 1;
  int x = 0;
  int jumps = 0;
  double luck = 0;
  std::optional<takt::SaveResult> result;
  std::optional<takt::LoadReport> report;
};

inline void reach(takt::Saves& saves, Progress progress) {
  ++progress.floor;
  saves.checkpoint(std::as_bytes(std::span{&progress, 1}));
}

struct Title : takt::Scene<Shared> {
  [[nodiscard]] bool is_menu() const override { return true; }
  void enter() override { audio().play(takt::Tone{}); }

  Task<> run() override;
};

struct Pause : takt::Scene<Shared> {
  [[nodiscard]] bool is_menu() const override { return true; }

  Task<> run() override {
    while (!input()[Action::pause].pressed()) {
      if (input()[Action::down].pressed()) scenes().reset<Title>();
      if (input()[Action::left].pressed()) shared().result = co_await saves().erase(1);
      if (input()[Action::confirm].pressed()) {
        shared().result = co_await saves().save(1, "Zoë");
        if (shared().result->outcome != takt::SaveResult::Outcome::failed) scenes().reset<Title>();
      }
      co_await takt::next_frame();
    }
  }
};

struct Floor : takt::Scene<Shared> {
  void enter() override { audio().music().play(takt::TrackId{shared().progress.floor}, 1s); }

  void update() override {
    Shared& all = shared();
    all.luck = takt::random();
    if (saves().loaded()) all.report = saves().loaded();
    if (input()[Action::pause].pressed()) scenes().push<Pause>();
    if (all.locked) return;
    if (input()[Action::right].held()) all.x += all.speed;
    if (input()[Action::confirm].pressed() || input()[Action::right].pressed()) ++all.jumps;
    if (input()[Action::up].pressed()) reach(saves(), all.progress);
    if (input()[Action::down].pressed()) scope().spawn(&Floor::save_here, this);
    if (input()[talk].pressed()) scope().spawn(&Floor::cutscene, this);
  }

  Task<> save_here() { shared().result = co_await saves().save(1); }

  Task<> cutscene() {
    shared().locked = true;
    shared().progress.coins -= 10;
    co_await takt::wait(200ms);
    ++shared().progress.keys;
    co_await takt::next_frame();
    shared().locked = false;
  }
};

inline Task<> Title::run() {
  while (!input()[Action::pause].pressed()) {
    if (input()[Action::confirm].pressed()) reach(saves(), {});
    if (input()[talk].pressed()) scenes().replace<Floor>();
    if (input()[Action::down].pressed()) shared().result = co_await saves().load(takt::SaveSlot::autosave);
    if (input()[Action::left].pressed())
      shared().result = co_await saves().load_previous(takt::SaveSlot::autosave);
    if (input()[Action::right].pressed()) shared().result = co_await saves().load(1);
    co_await takt::next_frame();
  }
}

/// Another `speed` is a patch that changes the logic.
inline takt::Game game(std::uint32_t version = 1, int speed = 1) {
  takt::Game made{.name = "quest", .version = version};
  made.scenes.add<Title>("title");
  made.start = [speed](takt::Simulation& simulation) { simulation.shared<Shared>().speed = speed; };
  made.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    if (checkpoint.value.size() != sizeof(Progress)) throw takt::Error{"That is no progress."};
    const auto byte = [&](std::size_t index) {
      return std::to_integer<std::uint8_t>(checkpoint.value[index]);
    };
    simulation.shared<Shared>().progress = {byte(0), byte(1), byte(2)};
    simulation.scenes<Shared>().push<Floor>();
  };
  return made;
}

inline takt::Input holding(std::initializer_list<Action> actions) {
  takt::Input input;
  for (const Action action : actions) input.seats[0].hold(action);
  return input;
}

/// A simulation and its session, new or loaded.
struct Run {
  explicit Run(const takt::Game& played = game(), takt::SessionOptions options = {})
      : simulation(played, {.seed = 7}), session(simulation, std::move(options)) {}
  Run(const takt::Game& played, const takt::Save& save, takt::SessionOptions options = {})
      : simulation(played, {.seed = save.replay.header.seed}),
        session(simulation, loading(save, std::move(options))) {}

  takt::SessionOptions loading(const takt::Save& save, takt::SessionOptions options) {
    options.loaded = takt::SaveLoader{simulation, save}.finish();
    return options;
  }

  void play(int frames, const takt::Input& input = {}) {
    for (; frames > 0; --frames) session.step(input);
  }
  void tap(Action action) {
    play(1, holding({action}));
    play(1);
  }
  Shared& shared() { return simulation.shared<Shared>(); }
  /// Through its bytes.
  [[nodiscard]] takt::Save save() const { return takt::Save::decode(takt::Save::of(session).encode()); }

  takt::Simulation simulation;
  takt::Session session;
};

/// A player's machine: a loop with slots.
struct Machine {
  explicit Machine(takt::SaveStoreOptions options, takt::Game played = quest::game(),
                   takt::SessionOptions session = {})
      : game(std::move(played)),
        store(game, std::move(options)),
        run(std::make_unique<Run>(game, std::move(session))) {}

  void play(int frames, const takt::Input& input = {}) {
    for (; frames > 0; --frames) {
      store.step(run->session, input);
      const std::optional<takt::Save> save = store.take_load();
      try {
        if (save) run = std::make_unique<Run>(game, *save);
      } catch (const takt::Error& error) {
        store.load_failed(error.what());
      }
    }
  }
  void tap(Action action) {
    play(1, holding({action}));
    play(3);
  }
  [[nodiscard]] Shared& shared() const { return run->shared(); }
  [[nodiscard]] const takt::Saves& saves() const { return run->simulation.saves(); }

  takt::Game game;
  takt::SaveStore store;
  std::unique_ptr<Run> run;
};

}  // namespace quest
