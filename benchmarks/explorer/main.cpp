// The explorer beside blind play, on one thread and in the processor's time.
//
//     explorer_benchmark [vault|tower|small|faults|blind|soak [SECONDS [SEEDS]]]

#include <cstdio>
#include <limits>
#include <string>
#include <string_view>
#include <takt/explorer.hpp>

#include "blind.hpp"
#include "cartridge/game.hpp"
#include "explorer/small_games.hpp"
#include "plants.hpp"
#include "pong/game.hpp"
#include "swarm/game.hpp"
#include "tower/game.hpp"
#include "tower/hints.hpp"
#include "vault/game.hpp"

namespace explorer_benchmark {
namespace {

std::vector<takt::Game> our_games() {
  return {vault::game(), pong::game(), cartridge::game(), tower::game(TOWER_ASSETS), swarm::game()};
}

struct Timed {
  takt::Exploration<takt::Replay> found;
  double search = 0;
  double whole = 0;
};

Timed explore_for(const takt::Game& game, takt::ExploreOptions options, double seconds, bool shorten) {
  const Stopwatch watch;
  Timed run;
  options.frames = std::numeric_limits<std::int64_t>::max();
  options.progress = [&](const takt::ExploreProgress& progress) {
    if (progress.shortening && run.search == 0) run.search = watch.seconds();
    return watch.seconds() < seconds && (shorten || !progress.shortening);
  };
  run.found = takt::explore(game, options);
  run.whole = watch.seconds();
  if (run.search == 0) run.search = run.whole;
  return run;
}

void print_faults(const takt::Exploration<takt::Replay>& found) {
  for (const auto& fault : found.faults)
    std::printf("  %s: %s\n", fault.verified ? "fault" : "unverified fault", fault.message.c_str());
}

void soak(const takt::Game& game, double seconds) {
  const auto found = explore_for(game, {}, seconds, false).found;
  std::printf("%-9s %lld states in %lld frames\n", game.name.c_str(),
              static_cast<long long>(found.search.states), static_cast<long long>(found.search.frames));
  for (const std::string& note : found.notes) std::printf("  %s\n", note.c_str());
  for (const auto& [function, where] : found.unpassed)
    std::printf("  never passed: line %u of %s\n", where.line(), function.c_str());
  print_faults(found);
}

void win(const takt::Game& game, double seconds, std::uint64_t seeds, const takt::ExploreHints& hints = {}) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const auto [found, search, whole] = explore_for(
        game, {.goal = "won", .seed = seed, .world = {.seed = seed}, .hints = hints}, seconds, true);
    std::printf("%-9s seed %d: %s after %5.1f s and %9lld frames", game.name.c_str(), static_cast<int>(seed),
                found.goal && found.goal->verified ? "won" : "NOT won", search,
                static_cast<long long>(found.search.frames));
    if (found.goal)
      std::printf("; a win of %lld frames, and of %lld after %.1f s",
                  static_cast<long long>(found.goal->frames_before_shortening),
                  static_cast<long long>(found.goal->replay.inputs.last_frame()), whole);
    std::printf("\n");
    print_faults(found);
  }
}

void win_blindly(const takt::Game& game, double seconds) {
  const BlindPlay blind = play_blindly(game, seconds, true);
  std::printf("%-9s blind:  %s after %5.1f s and %9lld frames\n", game.name.c_str(),
              blind.found.empty() ? "NOT won" : "won",
              blind.found.empty() ? seconds : blind.found.begin()->second,
              static_cast<long long>(blind.frames));
}

void print_plant(const char* player, const Plant& plant, bool found, double seconds) {
  std::printf("%-8s %-9s after %5.1f s  %s: %s\n", player, found ? "found" : "NOT found", seconds,
              std::string{plant.game}.c_str(), std::string{plant.name}.c_str());
}

void find_plants(const takt::Game& game, double seconds) {
  for (const Plant& plant : plants()) {
    if (plant.game != game.name) continue;
    const Timed run = explore_for(planted(game, plant), {.fault_limit = 1}, seconds, false);
    const auto& faults = run.found.faults;
    print_plant(
        "explorer", plant,
        !faults.empty() && faults[0].verified && faults[0].message.find(plant.name) != std::string::npos,
        run.search);
  }
}

// Blind play takes no notice of a fault, so one run serves for all of a game's.
void find_plants_blindly(takt::Game game, double seconds) {
  std::vector<const Plant*> own;
  for (const Plant& plant : plants()) {
    if (plant.game != game.name) continue;
    own.push_back(&plant);
    game = planted(game, plant);
  }
  const BlindPlay blind = play_blindly(game, seconds, false, own.size());
  for (const Plant* plant : own) {
    const auto hit = blind.found.find(std::string{plant->name});
    print_plant("blind", *plant, hit != blind.found.end(), hit != blind.found.end() ? hit->second : seconds);
  }
}

}  // namespace
}  // namespace explorer_benchmark

int main(int argc, char** argv) {
  using namespace explorer_benchmark;
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ));
  bool known = false;
  const auto wants = [&](std::string_view part) {
    const bool wanted = argc < 2 || part == argv[1];
    known |= wanted;
    return wanted;
  };
  const auto seconds = [&](double usual) { return argc > 2 ? std::stod(argv[2]) : usual; };
  const auto seeds = [&](std::uint64_t usual) -> std::uint64_t {
    return argc > 3 ? std::stoull(argv[3]) : usual;
  };

  if (wants("vault")) win(vault::game(), seconds(10), seeds(10));
  if (wants("tower")) win(tower::game(TOWER_ASSETS), seconds(120), seeds(3), tower::hints());
  if (wants("small"))
    for (const takt::Game& game : explorer_test::small_games()) win(game, seconds(5), seeds(3));
  if (wants("faults"))
    for (const takt::Game& game : our_games()) find_plants(game, seconds(60));
  if (wants("blind")) {
    win_blindly(vault::game(), seconds(60));
    win_blindly(tower::game(TOWER_ASSETS), seconds(60));
    for (const takt::Game& game : explorer_test::small_games()) win_blindly(game, seconds(60) / 12);
    for (const takt::Game& game : our_games()) find_plants_blindly(game, seconds(60));
  }
  if (wants("soak"))
    for (const takt::Game& game : our_games()) soak(game, seconds(600));
  if (!known) std::puts("Give one of vault, tower, small, faults, blind and soak, or nothing for all.");
  return known ? 0 : 2;
}
