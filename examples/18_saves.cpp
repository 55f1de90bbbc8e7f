// A game with checkpoints, and a loop with no host that autosaves it, quits and continues.

#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <takt/gameplay.hpp>
#include <takt/json.hpp>
#include <takt/saves.hpp>

struct Progress {
  int floor = 1;
  int chests = 0;  // opened on this floor
  int coins = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, floor, chests, coins)

inline constexpr takt::Best highest_floor{"highest_floor"};

struct Climb {
  Climb() { takt::watch("coins", progress.coins); }
  Progress progress;
};

struct Floor : takt::Scene<Climb> {
  takt::Task<> run() override {
    Progress& progress = shared().progress;
    for (; progress.chests < 3; ++progress.chests) {
      co_await takt::wait_frames(30);
      ++progress.coins;
    }
    progress = {.floor = progress.floor + 1, .coins = progress.coins};
    saves().offer(highest_floor, progress.floor);
    saves().checkpoint(takt::to_checkpoint(progress));
  }
};

struct Title : takt::Scene<Climb> {
  [[nodiscard]] bool is_menu() const override { return true; }

  takt::Task<> run() override {
    if (saves().slot(takt::SaveSlot::autosave)) {
      const takt::SaveResult result = co_await saves().load(takt::SaveSlot::autosave);
      message = result.cause;  // only a load that failed comes back
      co_await input()[takt::Action::confirm].pressed();
    }
    saves().checkpoint(takt::to_checkpoint(Progress{}));
  }

  void draw(takt::Canvas& canvas) const override { canvas.text(message, {20, 20}); }

  std::string message;
};

takt::Game climb_game() {
  takt::Game game{.name = "climb", .version = 1};
  game.scenes.add<Title>("title");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Climb>().progress = takt::from_checkpoint<Progress>(checkpoint);
    simulation.scenes<Climb>().push<Floor>();
  };
  game.progress = [](const takt::Simulation& simulation) {
    return takt::to_checkpoint(simulation.shared<Climb>().progress);
  };
  return game;
}

struct Running {
  explicit Running(const takt::Game& game) : simulation(game), session(simulation) {}
  Running(const takt::Game& game, const takt::Save& save)
      : simulation(game, {.seed = save.replay.header.seed, .rules = save.replay.header.rules}),
        session(simulation, {.loaded = takt::SaveLoader{simulation, save}.finish()}) {}

  takt::Simulation simulation;
  takt::Session session;
};

Progress play_until(std::int64_t frame, const std::filesystem::path& folder) {
  const takt::Game game = climb_game();
  takt::SaveStore store{game, {.folder = folder, .threaded = false}};  // as this loop has no clock
  auto running = std::make_unique<Running>(game);
  while (running->session.frame() < frame) {
    store.step(running->session, takt::Input{});
    if (const auto save = store.take_load()) {
      try {
        running = std::make_unique<Running>(game, *save);
      } catch (const takt::Error&) {
        store.load_failed();
      }
    }
  }
  store.quit(running->session);
  return running->simulation.shared<Climb>().progress;
}

int main() {
  const auto folder =
      std::filesystem::temp_directory_path() / ("climb-" + std::to_string(std::random_device{}()));
  const Progress first = play_until(140, folder);  // quits between two chests of the second floor
  const Progress second = play_until(10, folder);  // is in frame 140 as soon as it has loaded
  std::filesystem::remove_all(folder);
  return first.coins == 4 && second.coins == 4 && second.floor == 2 ? 0 : 1;
}
