// Explores a `Game`, through a `Simulation`.
#include <algorithm>
#include <map>
#include <utility>

#include "explorer/search.hpp"
#include "takt/saves/loader.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace detail::explorer {
namespace {

// `lasting` has what the start has left behind, such as a setting.
Input input_of(const Move& move, const Input& lasting) {
  Input input = lasting;
  for (std::size_t seat = 0; seat < channel::seats; ++seat) input.seats[seat].held = move[seat];
  for (std::size_t pair = 0; pair < 3; ++pair) {
    input.seats[0].axes[2 * pair] = x_of(move[channel::left_stick + pair]);
    input.seats[0].axes[(2 * pair) + 1] = y_of(move[channel::left_stick + pair]);
  }
  input.seats[0].mouse = {.x = x_of(move[channel::pointer]),
                          .y = y_of(move[channel::pointer]),
                          .moved_x = x_of(move[channel::motion]),
                          .moved_y = y_of(move[channel::motion]),
                          .wheel_y = y_of(move[channel::wheel]),
                          .wheel_x = x_of(move[channel::wheel])};
  const std::uint32_t typed = move[channel::text];
  input.seats[typed >> 16U].text = {static_cast<char>(typed & 0xffU),
                                    static_cast<char>((typed >> 8U) & 0xffU)};
  return input;
}

Input lasting_input_of(const Replay& past) {
  Input lasting;
  if (past.inputs.last_frame() == past.inputs.first_frame()) return lasting;
  const Input last = past.inputs.input(past.inputs.last_frame());
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat)
    lasting.seats[seat] = {.settings = last.seats[seat].settings, .absent = last.seats[seat].absent};
  return lasting;
}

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

class GameSubject final : public Subject {
 public:
  GameSubject(const Game& game, const ExploreOptions& options)
      : simulation_(noting_first_values(game), world_options_of(options)) {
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

  [[nodiscard]] std::optional<std::size_t> typist() const override {
    for (const SeatRequest& request : simulation_.requests())
      if (request.kind == SeatRequest::Kind::edit_text) return request.seat;
    return std::nullopt;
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

Replay replay_of(const Path& path, Replay past) {
  const Input lasting = lasting_input_of(past);
  for (const Tick& tick : path) past.inputs.push(input_of(tick.move, lasting), tick.deliveries());
  return past;
}

// With the checksums that a recording of it would have. A step that throws what is no `Fault` leaves it as it
// is.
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
    if (!past) past = std::move(subject->past);
    frames_lost = subject->frames_lost;
    return subject;
  };

  std::map<std::string, Replay> recorded;  // by the finding's message
  const auto record = [&](const Finding<Path>& finding) {
    if (finding.verified)
      recorded[finding.message] =
          explorer::with_checksums(explorer::replay_of(finding.replay, *past), game, options);
  };
  const auto with_replays = [&](const Exploration<Path>& found) {
    return detail::with_records<Replay>(found, [&](const Finding<Path>& finding) {
      return finding.verified ? recorded.at(finding.message) : explorer::replay_of(finding.replay, *past);
    });
  };
  CrashHandler<Path> on_path_crash;
  if (on_crash) on_path_crash = [&](const Exploration<Path>& found) { on_crash(with_replays(found)); };

  Exploration<Replay> result = with_replays(explorer::run_search(
      make, explorer::repertoire_of(game, options.hints), options, on_path_crash, record));
  if (frames_lost > 0)
    result.notes.push_back("The save no longer fits the game, so the search began at its checkpoint, " +
                           std::to_string(frames_lost) + " frames earlier.");
  return result;
}

}  // namespace takt
