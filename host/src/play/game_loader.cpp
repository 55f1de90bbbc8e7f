#include "play/game_loader.hpp"

#include <chrono>
#include <string>
#include <utility>

#include "files/output_files.hpp"
#include "takt/detail/replay/recorder.hpp"

namespace takt::host {
namespace {

bool can_be_rewound(const Machine& machine) {
  return !machine.flags.headless && (machine.flags.rewind_key || machine.options.make_overlay);
}

std::vector<std::filesystem::path> libraries_of(const Game& game) {
  std::vector<std::filesystem::path> files;
  for (const detail::NamedScene& scene : detail::SceneListAccess::all(game.scenes))
    if (scene.library) files.push_back(*scene.library);
  if (files.empty() && game.content.files.empty())
    throw Error{"--watch needs a scene library. List one in the file given to --scenes."};
  return files;
}

}  // namespace

GameLoader::GameLoader(Machine& machine) : machine_(machine) {
  const Game game = machine.listed_game();
  ReplayHeader header{game.name, flags_.seed, game.frames_per_second, WorldOptions{}.rules, game.version};
  if (!flags_.replay.empty()) header = replay_.emplace(load_replay(game, flags_)).header;
  try {
    if (flags_.load.empty()) {
      game_ = fresh_game(game, header);
      game_->begin(session_options());
    } else {
      begin_load(game, Save::load(flags_.load), flags_.load.string());
    }
  } catch (const Fault& fault) {  // of the first scene
    throw Error{fault.what() + (flags_.load.empty() ? "\n" + machine.reports.keep({header}) : "")};
  }
  if (flags_.watch) watch_.add(libraries_of(game));
  if (flags_.watch || !(machine.options.shipping || flags_.headless)) watch_.add(game.content.files);
}

std::unique_ptr<RunningGame> GameLoader::fresh_game(const Game& game, const ReplayHeader& header) const {
  WorldOptions options = machine_.world_options(header.seed);
  options.rules = header.rules;
  options.heap_rewinds = can_be_rewound(machine_) || !machine_.options.shipping || flags_.check;
  auto fresh = std::make_unique<RunningGame>(game, options, flags_.watch || game.prepare);
  fresh->simulation.set_control_namer([this](Action action, std::size_t seat, std::optional<Device> device) {
    return machine_.player.control_name(action, seat, device);
  });
  return fresh;
}

SessionOptions GameLoader::session_options() const {
  return {.rewind = can_be_rewound(machine_),
          .history = machine_.options.history,
          .check = flags_.check,
          .replay = replay_,
          .keep_all_input = flags_.watch};
}

void GameLoader::reload() {
  if (replay_) replay_->checksums.clear();  // they are the old code's
  Replay past = game_->session->recording();
  // So that a change to an earlier level does not put the player back there.
  if (!flags_.watch && !replay_)
    past = detail::part_of(past, detail::header_of(game_->simulation), past.inputs.last_frame());
  Game game;  // outlives an exception, whose code may lie in the new library
  try {
    game = machine_.listed_game();
    if (const auto read_again = game.content.read_again) read_again(game);
    watch_.add(game.content.files);
    Replacement replacement{game_};
    RunningGame& trial = *(replacement.next = fresh_game(game, past.header));
    trial.begin(session_options());
    if (const std::vector<Fault> faults = trial.session->catch_up(past);
        !faults.empty() && !machine_.reports.failed())
      throw Error{faults.front().what()};
    if (trial.simulation.finished()) throw Error{"With the new code the game is over by this frame."};
    replacement.complete();
  } catch (const std::exception& error) {
    machine_.reports.show(error.what());
    return detail::log_error(
        std::string{flags_.watch ? "The old code keeps running. " : "The old content stays. "} +
        error.what());
  }
  machine_.take_content(game);
  machine_.outputs.follow(game_->simulation, *game_->session);
  detail::log_note("Reloaded in frame " + std::to_string(game_->session->frame()) + ".");
}

void GameLoader::begin_load(const Game& game, Save save, const std::string& source) {
  load_.emplace(game_);
  load_->replacement.next = fresh_game(game, save.replay.header);
  load_->loader.emplace(simulation(), std::move(save), source);
}

// The first slice is longer, so that a short load shows no notice.
void GameLoader::load_on() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point limit = Clock::now() + std::chrono::milliseconds{to_load_ ? 150 : 50};
  try {
    if (to_load_) begin_load(game_->simulation.game(), *std::exchange(to_load_, std::nullopt), "The slot");
    if (!load_->loader->advance([&] { return Clock::now() < limit; })) return;
    SessionOptions options = session_options();
    options.loaded = load_->loader->finish();
    load_->replacement.next->begin(std::move(options));
  } catch (const std::exception& error) {
    if (!game_) throw;
    load_.reset();
    detail::log_error(error.what());
    return machine_.store->load_failed();
  }
  end_load();
}

void GameLoader::end_load() {
  using std::to_string;
  load_->replacement.complete();
  load_.reset();
  Session& session = *game_->session;
  const LoadReport& report = session.loaded()->report;
  if (report.frames_lost > 0 || report.from_progress)
    detail::log_warning("The input of the save, of version " + to_string(report.game_version) +
                        " of the game, no longer leads to the saved game. It goes on from its " +
                        (report.from_progress ? "progress, " : "checkpoint, ") +
                        to_string(report.frames_lost) + " frames before.");
  if (report.unproven && !machine_.store) detail::log_warning(words_for(SaveCode::unproven));
  fell_back_ = fell_back_ || !session.loaded()->origin.whole();
  if (flags_.frames && *flags_.frames < session.frame())
    detail::log_warning("The save is of frame " + to_string(session.frame()) +
                        ", so no frame is run: --frames counts from the start of the game.");
  machine_.outputs.follow(game_->simulation, session);
  static_cast<void>(machine_.player.mapper.take());  // what was pressed meanwhile is not saved up
}

}  // namespace takt::host
