#include "explore.hpp"

#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "../interrupts.hpp"
#include "report.hpp"
#include "takt/script.hpp"

namespace takt::host {
namespace {

// The files that an ordinary run of the finding writes, as arguments.
std::vector<std::string> outputs_of_playing(const Flags& flags) {
  std::vector<std::string> arguments;
  for (const auto& [flag, file] : {std::pair{"--screenshot", flags.screenshot}, std::pair{"--vcd", flags.vcd},
                                   std::pair{"--trace", flags.trace}, std::pair{"--save", flags.save}})
    if (!file.empty()) arguments.insert(arguments.end(), {flag, file.string()});
  if (flags.timing) arguments.emplace_back("--timing");
  return arguments;
}

Replay replay_of_script(const Game& game, const Flags& flags) {
  constexpr std::int64_t longest = 10'000'000;
  const Script script = Script::load(flags.script, game.bindings);
  if (script.last_frame() > longest)
    throw Error{flags.script.string() + ": exploring starts from a script of at most 10,000,000 frames."};
  Replay replay{{game.name, flags.seed, game.frames_per_second}};
  for (std::int64_t frame = 1; frame <= script.last_frame(); ++frame) replay.inputs.push(script.at(frame));
  return replay;
}

decltype(ExploreOptions::start) start_of_search(const Game& game, const Flags& flags) {
  if (!flags.load.empty() && !flags.script.empty())
    throw Error{
        "Exploring starts from --load or from --script. Give only one, or --record both into a replay."};
  if (!flags.load.empty()) return Save::load(flags.load);
  if (!flags.script.empty()) return replay_of_script(game, flags);
  if (flags.replay.empty()) return {};
  Replay replay = Replay::load(flags.replay);
  if (replay.cut_off)
    std::cerr << flags.replay.string() << ": the replay is cut off. It is whole up to frame "
              << replay.inputs.last_frame() << ".\n";
  if (flags.ignore_checksums) replay.checksums.clear();
  return replay;
}

int play_recorded(const Game& game, const Flags& flags, Options options) {
  std::vector<std::string> arguments = outputs_of_playing(flags);
  arguments.insert(arguments.begin(), {game.name, "--headless", "--replay", flags.record.string()});
  std::vector<const char*> argv;
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  options.scenes_file.clear();  // the game has them already
  return run(game, static_cast<int>(argv.size()), argv.data(), options);
}

}  // namespace

int explore(const Game& game, const Flags& flags, const Options& options) {
  if (flags.watch) throw Error{"--watch does not work with --explore, which runs one version of the game."};
  const std::vector<std::string> outputs = outputs_of_playing(flags);
  if (!outputs.empty() && flags.record.empty())
    throw Error{"With --explore, " + outputs.front() +
                " is of the replay that was found. Give --record too."};

  ProgressLine line;
  const ExploreOptions search{.time = Seconds{*flags.explore},
                              .frames = flags.frames,
                              .goal = flags.goal,
                              .seed = flags.seed,
                              .threads = flags.threads,
                              .check = flags.check,
                              .world = {.seed = flags.seed, .memory_limit = options.memory_limit},
                              .start = start_of_search(game, flags),
                              .hints = options.explore_hints,
                              .progress = [&](const ExploreProgress& progress) {
                                line.show(progress);
                                return !Interrupts::asked();
                              }};
  Exploration<Replay> found;
  {
    // Memory that does not rewind would be freed twice, so the guard refuses such a game first.
    const std::shared_ptr<HeapGuard> guard = options.make_guard ? options.make_guard() : nullptr;
    if (guard) guard->forks = false;  // a search takes too many snapshots for that
    const auto clear = defer([&] { line.clear(); });
    found = takt::explore(game, search, [&](const Exploration<Replay>& so_far) {
      std::cerr << '\n';
      report_exploration(so_far, game, flags);
      if (!guard)
        std::cerr << "This game has no host::Options::make_guard, so heap memory was checked only in part.\n";
    });
  }
  const bool written = report_exploration(found, game, flags);
  Interrupts::pass_on();

  const bool succeeded = written && found.faults.empty() && (found.goal || flags.goal.empty());
  if (written && !outputs.empty() && main_finding(found))
    return play_recorded(game, flags, options) == 0 && succeeded ? 0 : 1;
  if (succeeded && found.goal && found.goal->verified) {
    const auto& [frame, checksum] = *found.goal->replay.checksums.rbegin();
    std::cout << "frame " << frame << " checksum " << std::hex << std::setfill('0') << std::setw(16)
              << checksum << std::dec << std::setfill(' ') << '\n';
  }
  return succeeded ? 0 : 1;
}

}  // namespace takt::host
