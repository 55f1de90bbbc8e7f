#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <takt/gameplay.hpp>
#include <takt/saves.hpp>
#include <vector>

// A game that does as it is told, and a copy of it with a store. The orders come as the mouse's position, so
// that they are recorded. Its health is not watched, and a patch changes how much a bite takes.

namespace errand {

enum class Order : std::uint8_t {
  none,
  new_game,
  enter,  // with no checkpoint
  load,
  load_previous,
  load_aside,
  save,
  erase,
  bite,  // and remember the number as the game's mark
  checkpoint,
  poison,  // a checkpoint from which the game cannot start
  trap,    // one whose first frame fails
  fault,
  cutscene,
  pause,
  leave,
  offer,
};

inline constexpr takt::Best best_time{"time", takt::Best::Is::lowest};

struct Hero {
  int mark = 0;
  int health = 1000;
};

struct Shared {
  Shared() { takt::watch("mark", hero.mark); }

  Hero hero;
  int bite = 1;
  bool in_cutscene = false;
  std::optional<takt::SaveResult> result;
  std::optional<takt::LoadReport> report;
};

inline std::vector<std::byte> packed(Hero hero) {
  const auto bytes = std::as_bytes(std::span{&hero, 1});
  return {bytes.begin(), bytes.end()};
}

struct Title;
struct Pause;
struct Field;

struct Obeying : takt::Scene<Shared> {
  void handle_input() override {
    if (saves().loaded()) shared().report = saves().loaded();
  }
  takt::Task<> run() override;
  void act(Order order, int number);
};

struct Title : Obeying {
  [[nodiscard]] bool is_menu() const override { return true; }
};

struct Pause : Title {};

struct Field : Obeying {
  void enter() override { saves().name_autosaves(std::to_string(shared().hero.mark)); }
};

inline void Obeying::act(Order order, int number) {
  Hero& hero = shared().hero;
  if (order == Order::bite) {
    hero = {number, hero.health - shared().bite};
    saves().name_autosaves(std::to_string(number));
  }
  if (order == Order::new_game) saves().checkpoint(packed({number}));
  if (order == Order::checkpoint) saves().checkpoint(packed(hero));
  if (order == Order::poison) saves().checkpoint({});
  if (order == Order::trap) saves().checkpoint(packed({-1}));
  if (order == Order::fault || hero.mark == -1) throw takt::Error{"The errand goes wrong."};
  if (order == Order::cutscene) shared().in_cutscene = number != 0;
  if (order == Order::enter) scenes().replace<Field>();
  if (order == Order::pause) scenes().push<Pause>();
  if (order == Order::leave) scenes().reset<Title>();
  if (order == Order::offer) saves().offer(best_time, number, "Zoë");
}

inline takt::Task<> Obeying::run() {
  for (;; co_await takt::next_frame()) {
    const auto order = static_cast<Order>(input().seat(0).mouse().x);
    const int number = input().seat(0).mouse().y;
    act(order, number);
    if (order == Order::load) shared().result = co_await saves().load(number);
    if (order == Order::load_previous) shared().result = co_await saves().load_previous(number);
    if (order == Order::load_aside) shared().result = co_await saves().load_aside(number);
    if (order == Order::erase) shared().result = co_await saves().erase(number);
    if (order == Order::save) {
      const std::string_view name = "by hand";
      shared().result = co_await saves().save(number, name);
    }
  }
}

/// In version N, a bite takes N.
inline takt::Game game(int version = 1) {
  takt::Game made{.name = "errand", .frames_per_second = 5, .version = static_cast<std::uint32_t>(version)};
  made.scenes.add<Title>("title");
  made.start = [version](takt::Simulation& simulation) { simulation.shared<Shared>().bite = version; };
  made.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    if (checkpoint.value.size() != sizeof(Hero)) throw takt::Error{"That is no hero."};
    std::memcpy(static_cast<void*>(&simulation.shared<Shared>().hero), checkpoint.value.data(), sizeof(Hero));
    simulation.scenes<Shared>().push<Field>();
  };
  made.progress = [](const takt::Simulation& simulation) -> std::optional<std::vector<std::byte>> {
    const auto& shared = simulation.shared<Shared>();
    if (shared.in_cutscene) return std::nullopt;
    return packed(shared.hero);
  };
  return made;
}

inline takt::Input input_of(Order order, int number = 0) {
  return {{takt::SeatInput{.mouse{static_cast<std::int16_t>(order), static_cast<std::int16_t>(number)}}}};
}

/// One running copy of the game.
class Copy {
 public:
  explicit Copy(takt::SaveStoreOptions options, takt::Game played = errand::game())
      : game(std::move(played)), store(game, std::move(options)), world_(std::make_unique<World>(game)) {
    wait(1);
  }
  explicit Copy(const std::filesystem::path& folder, takt::Game played = errand::game())
      : Copy({.folder = folder, .threaded = false}, std::move(played)) {}

  /// And waits until it is carried out.
  Copy& order(Order order, int number = 0) {
    step(input_of(order, number));
    return wait(2);
  }
  Copy& wait(int frames) {
    for (; frames > 0; --frames) step({});
    return *this;
  }
  Copy& load_aside(std::string_view name) {
    return order(Order::load_aside, std::ranges::find(saves().aside(), name, &takt::SaveSlot::name)->number);
  }
  void load(const takt::Save& save) { world_ = std::make_unique<World>(game, save); }
  void quit() { store.quit(session()); }

  [[nodiscard]] takt::Session& session() const { return world_->session; }
  [[nodiscard]] Shared& shared() const { return world_->simulation.shared<Shared>(); }
  [[nodiscard]] const Hero& hero() const { return shared().hero; }
  [[nodiscard]] const takt::Saves& saves() const { return world_->simulation.saves(); }
  [[nodiscard]] std::vector<takt::SaveCode> news() {
    std::vector<takt::SaveCode> codes;
    for (const takt::SaveNews& each : store.take_news()) codes.push_back(each.code);
    return codes;
  }

  takt::Game game;
  takt::SaveStore store;

 private:
  struct World {
    explicit World(const takt::Game& played) : simulation(played), session(simulation, {.rewind = false}) {}
    World(const takt::Game& played, const takt::Save& save)
        : simulation(played),
          session(simulation, {.rewind = false, .loaded = takt::SaveLoader{simulation, save}.finish()}) {}

    takt::Simulation simulation;
    takt::Session session;
  };

  void step(const takt::Input& input) {
    store.step(session(), input);
    try {
      if (const std::optional<takt::Save> save = store.take_load()) load(*save);
    } catch (const takt::Error&) {
      store.load_failed();
    }
  }

  std::unique_ptr<World> world_;
};

/// The names in a folder: of the autosave, or "none", and then of those aside.
inline std::vector<std::string> names_in(const std::filesystem::path& folder, int version = 1) {
  const Copy look{folder, game(version)};
  const takt::SaveSlot* slot = look.saves().slot(takt::SaveSlot::autosave);
  std::vector<std::string> names{slot ? slot->name.c_str() : "none"};
  for (const takt::SaveSlot& each : look.saves().aside()) names.emplace_back(each.name);
  return names;
}

}  // namespace errand
