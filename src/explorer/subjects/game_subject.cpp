// Explores a `Game`, through a `Simulation`.
#include <algorithm>
#include <map>
#include <utility>

#include "explorer/search.hpp"
#include "explorer/subjects/moves.hpp"
#include "explorer/subjects/pool.hpp"
#include "graphics/hashing_canvas.hpp"
#include "takt/saves/loader.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace detail::explorer {
namespace {

WorldOptions world_options_of(const ExploreOptions& options) {
  WorldOptions world = options.world;
  world.executor = nullptr;
  const Save* save = std::get_if<Save>(&options.start);
  if (const Replay* replay = save ? &save->replay : std::get_if<Replay>(&options.start)) {
    world.seed = replay->header.seed;
    world.rules = replay->header.rules;
  }
  return world;
}

constexpr std::int64_t most_frames_to_load = 9000;  // a longer save needs checksums on its way

class BlankCanvas final : public Canvas {
  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  Vec2 image_size(ImageId /*image*/) override { return {256, 256}; }
  void draw_triangles(std::span<const Vertex> /*vertices*/, std::span<const int> /*indices*/,
                      std::optional<ImageId> /*image*/) override {}
  void draw_text(std::string_view /*line*/, Vec2 /*top_left*/, float /*size*/, Color /*color*/) override {}
};

/// One whose faults count only until it is torn down.
struct PassingSimulation : Simulation {
  using Simulation::Simulation;
  ~PassingSimulation() {
    world().on_fault([](const Fault& /*fault*/) {});
  }
};

class GameSubject final : public Subject {
 public:
  GameSubject(const Game& game, const ExploreOptions& options)
      : game_(game),
        world_options_(world_options_of(options)),
        simulation_(noting_first_values(game), world_options_) {
    SessionOptions start{.rewind = false, .keep_all_input = true};
    if (const Replay* replay = std::get_if<Replay>(&options.start)) start.replay = *replay;
    if (const Save* save = std::get_if<Save>(&options.start)) {
      start.loaded = SaveLoader{simulation_, *save}.finish();
      frames_lost = start.loaded->report.frames_lost;
    }
    const bool loads = start.loaded.has_value();
    Session session{simulation_, std::move(start)};
    while (session.replaying() && !simulation_.finished()) session.step();
    if (loads && !simulation_.finished()) session.step();  // the frame in which the game hears of the load
    past = session.recording();
    lasting_ = lasting_input_of(past);
  }

  World& world() override { return simulation_.world(); }
  void step(const Move& move, Deliveries deliveries) override {
    simulation_.step(input_of(move, lasting_), deliveries);
  }
  std::vector<Delivery> collect() override { return simulation_.inbox().collect(); }
  [[nodiscard]] bool finished() const override { return simulation_.finished(); }

  [[nodiscard]] bool in_menu() const override { return simulation_.in_menu(); }

  [[nodiscard]] std::optional<std::size_t> typist() const override {
    for (const SeatRequest& request : simulation_.requests())
      if (request.kind == SeatRequest::Kind::edit_text) return request.seat;
    return std::nullopt;
  }

  const std::vector<const char*>& scenes() override {
    const Director& director = director_of(simulation_);
    scenes_.resize(director.size());
    for (std::size_t index = 0; index < scenes_.size(); ++index) scenes_[index] = director.label_at(index);
    return scenes_;
  }

  void glimpse(std::vector<Glimpse>& picture) override {
    HashingCanvas canvas{picture};
    simulation_.draw(canvas);
  }

  void draw() override {
    BlankCanvas canvas;
    simulation_.draw(canvas);
  }

  void save_and_load(const Spot& here, const std::function<void()>& after_frame) override {
    if (simulation_.world().frame() - simulation_.checkpoint_frame() > most_frames_to_load) return;
    const Save save = Save::decode(Save::of(simulation_, replay_of(here.path(), past)).encode());
    PassingSimulation loaded{game_, world_options_};
    SaveLoader loader{loaded, save};
    loader.advance([&] { return after_frame(), true; });
    if (const LoadReport report = loader.finish().report;
        report.frames_lost > 0 || report.from_progress || report.unproven)
      fail(
          "Its input leads to another game. Something outside the world must matter, or Game::resume misses "
          "it.");
    if (!save.progress) return;
    PassingSimulation patched{game_, world_options_};
    patched.resume(*save.progress);
    if (!patched.finished()) patched.step({});
  }

  void reset_tracked() override { world().restore(prepared_); }

  Replay past;  // leads to the start of the search
  std::int64_t frames_lost = 0;

 private:
  Game noting_first_values(Game game) {
    game.prepare = [this, prepare = std::move(game.prepare)](World& world) {
      if (prepare) prepare(world);
      if (prepared_.size() == 0) rewinding([&] { world.snapshot(prepared_); });
    };
    return game;
  }

  const Game& game_;
  WorldOptions world_options_;
  Snapshot prepared_;
  Simulation simulation_;
  Input lasting_;
};

Repertoire repertoire_of(const Game& game, const ExploreHints& hints) {
  Repertoire repertoire{.canvas = game.size};
  for (const Binding& binding : game.bindings.all()) {
    if (std::ranges::count(hints.avoid, binding.action) > 0) continue;
    repertoire.actions |= binding.action.bit();
    repertoire.clicks |= std::holds_alternative<MouseButton>(binding.control);
  }
  return repertoire;
}

// Plays the replay, and adds the checksums that a recording would have. If a step throws anything but a
// `Fault`, it adds none.
Replay with_checksums(Replay replay, const Game& game, const ExploreOptions& options) {
  Simulation simulation{game, world_options_of(options)};
  simulation.world().on_fault([](const Fault& /*as it is torn down*/) {});
  attempt(
      [&] {
        Session session{simulation, {.rewind = false, .keep_all_input = true}};
        session.catch_up(replay);
        if (session.frame() == replay.inputs.last_frame()) replay = session.recording();
      },
      [] {});
  return replay;
}

}  // namespace
}  // namespace detail::explorer

Exploration<Replay> explore(const Game& game, const ExploreOptions& options,
                            const CrashHandler<Replay>& on_crash) {
  namespace explorer = detail::explorer;
  using explorer::Path;

  std::optional<Replay> past;
  std::int64_t frames_lost = 0;
  const auto make = [&] {
    auto subject = std::make_unique<explorer::GameSubject>(game, options);
    if (!past) past = subject->past;
    frames_lost = subject->frames_lost;
    return subject;
  };

  std::map<std::string, Replay> recorded;  // by the finding's message
  const auto record = [&](const Finding<Path>& finding) {
    recorded[finding.message] =
        explorer::with_checksums(explorer::replay_of(finding.replay, *past), game, options);
  };
  const auto with_replays = [&](const Exploration<Path>& found) {
    return detail::with_records<Replay>(found, [&](const auto& each) {
      if constexpr (requires { each.verified; }) {
        if (each.verified) return recorded.at(each.message);
      }
      return explorer::replay_of(each.replay, *past);
    });
  };
  explorer::SearchPlan plan{make, explorer::repertoire_of(game, options.hints), {}, record};
  if (on_crash) plan.on_crash = [&](const Exploration<Path>& found) { on_crash(with_replays(found)); };

  std::vector<std::string> notes;
  std::vector<Replay> pooled;
  if (!options.pool.empty()) {
    pooled = explorer::read_pool(options.pool, game.name, notes);
    plan.known_way = [&](std::size_t number) {
      return number < pooled.size()
                 ? std::optional{explorer::path_of(pooled[number], past->inputs.last_frame())}
                 : std::nullopt;
    };
    // A full disk must not cost the findings.
    plan.keep_way = [&](const Path& path) {
      detail::attempt([&] { explorer::add_to_pool(options.pool, explorer::replay_of(path, *past)); },
                      detail::log_current_exception);
    };
  }

  Exploration<Replay> result = with_replays(explorer::run_search(plan, options));
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  if (frames_lost > 0)
    result.notes.push_back("The save no longer fits the game, so the search began at its checkpoint, " +
                           std::to_string(frames_lost) + " frames earlier.");
  return result;
}

}  // namespace takt
