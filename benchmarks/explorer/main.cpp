// The explorer with no hints, beside blind play, on one thread and in the processor's time.
//
//     explorer_benchmark wins|faults|unseen|blind|cores|soak [GAME|all [SECONDS [SEEDS [FIRST_SEED]]]]

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <takt/explorer.hpp>

#include "blind.hpp"
#include "cartridge/game.hpp"
#include "explorer/small_games.hpp"
#include "grove/game.hpp"
#include "plants.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "tower/game.hpp"
#include "unseen.hpp"
#include "vault/game.hpp"

namespace explorer_benchmark {
namespace {

using Games = std::vector<takt::Game>;

struct Request {
  std::string game = "all";
  double seconds = 60;
  std::uint64_t seeds = 10;
  std::uint64_t first_seed = 0;

  [[nodiscard]] Games among(Games games) const {
    std::erase_if(games, [&](const takt::Game& each) { return game != "all" && each.name != game; });
    return games;
  }
};

Games games_to_win() {
  Games games = explorer_test::small_games();
  games.insert(games.end(), {vault::game(), tower::game(GAMES_FOLDER "/tower"),
                             grove::game(GAMES_FOLDER "/grove/content")});
  return games;
}

Games our_games() {
  return {vault::game(),     pong::game(),
          cartridge::game(), tower::game(GAMES_FOLDER "/tower"),
          swarm::game(),     grove::game(GAMES_FOLDER "/grove/content")};
}

struct Timed {
  takt::Exploration<takt::Replay> found;
  double seconds = 0;
};

// Nothing is shortened.
Timed explore_for(const takt::Game& game, takt::ExploreOptions options, double seconds) {
  const Stopwatch watch;
  Timed run;
  options.frames = std::numeric_limits<std::int64_t>::max();
  options.progress = [&](const takt::ExploreProgress& progress) {
    run.seconds = watch.seconds();
    return run.seconds < seconds && !progress.shortening;
  };
  run.found = takt::explore(game, options);
  return run;
}

// Prints the time for each seed, or a dash.
void try_seeds(const takt::Game& game, std::string_view what, const std::string& goal,
               const Request& request) {
  std::string line = game.name + ", " + std::string{what} + ":";
  for (std::uint64_t seed = request.first_seed; seed < request.first_seed + request.seeds; ++seed) {
    const auto [found, seconds] = explore_for(
        game, {.goal = goal, .fault_limit = 1, .seed = seed, .world = {.seed = seed}}, request.seconds);
    const bool reached =
        goal.empty() ? !found.faults.empty() && found.faults[0].verified &&
                           (what == "its fault" || found.faults[0].message.find(what) != std::string::npos)
                     : found.goal && found.goal->verified;
    const std::string time = std::to_string(seconds);
    line += reached ? ' ' + time.substr(0, time.find('.') + 2) : " -";
    if (!reached && !found.faults.empty()) line += " (" + found.faults[0].message + ')';
  }
  std::puts(line.c_str());
}

void win(const Request& request) {
  for (const takt::Game& game : request.among(games_to_win())) try_seeds(game, "won", "won", request);
}

void find_plants(const Request& request) {
  for (const takt::Game& game : request.among(our_games()))
    for (const Plant& plant : plants())
      if (plant.game == game.name) try_seeds(planted(game, plant), plant.name, {}, request);
}

void find_unseen(const Request& request) {
  for (const takt::Game& game : request.among(unseen_games())) try_seeds(game, "its fault", {}, request);
}

// Blind play takes no notice of a fault, so one run serves for all of a game's.
void find_blindly(const Request& request) {
  for (takt::Game game : request.among(our_games())) {
    std::size_t count = 0;
    for (const Plant& plant : plants()) {
      if (plant.game != game.name) continue;
      game = planted(game, plant);
      ++count;
    }
    for (const auto& [name, seconds] : play_blindly(game, request.seconds, false, count).found)
      std::printf("%s, %s: %.1f\n", game.name.c_str(), name.c_str(), seconds);
  }
}

// By the clock on the wall.
void compare_cores(const Request& request) {
  for (const takt::Game& game : request.among(our_games())) {
    const auto frames_on = [&](int threads) {
      return static_cast<double>(
          takt::explore(game, {.time = takt::Seconds{request.seconds}, .threads = threads}).search.frames);
    };
    const double alone = frames_on(1);
    std::printf("%s: two threads run %.2f times the frames of one\n", game.name.c_str(),
                frames_on(2) / alone);
  }
}

void soak(const Request& request) {
  for (const takt::Game& game : request.among(our_games())) {
    const auto found = explore_for(game, {}, request.seconds).found;
    std::printf("%s: %lld states in %lld frames\n", game.name.c_str(),
                static_cast<long long>(found.search.states), static_cast<long long>(found.search.frames));
    for (const std::string& note : found.notes) std::printf("  %s\n", note.c_str());
    for (const auto& [function, where] : found.unpassed)
      std::printf("  never passed: line %u of %s\n", where.line(), function.c_str());
    for (const auto& place : found.places)
      std::printf("  frame %lld: %s %s\n", static_cast<long long>(place.replay.inputs.last_frame()),
                  place.scenes.empty() ? "" : place.scenes.back().c_str(), place.function.c_str());
    for (const auto& fault : found.faults) std::printf("  fault: %s\n", fault.message.c_str());
  }
}

}  // namespace
}  // namespace explorer_benchmark

int main(int argc, char** argv) {
  using namespace explorer_benchmark;
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ));
  const std::map<std::string_view, void (*)(const Request&)> parts{
      {"wins", win},           {"faults", find_plants},  {"unseen", find_unseen},
      {"blind", find_blindly}, {"cores", compare_cores}, {"soak", soak}};
  const auto part = parts.find(argc > 1 ? argv[1] : "");
  if (part == parts.end()) {
    std::puts(
        "explorer_benchmark wins|faults|unseen|blind|cores|soak [GAME|all [SECONDS [SEEDS [FIRST_SEED]]]]");
    return 2;
  }
  Request request;
  if (argc > 2) request.game = argv[2];
  if (argc > 3) request.seconds = std::stod(argv[3]);
  if (argc > 4) request.seeds = std::stoull(argv[4]);
  if (argc > 5) request.first_seed = std::stoull(argv[5]);
  part->second(request);
}
