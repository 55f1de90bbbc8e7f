#include "explore/explore.hpp"

#include <iostream>
#include <string>

#include "app/run.hpp"
#include "explore/page.hpp"
#include "explore/report.hpp"
#include "files/output_files.hpp"
#include "platform/interrupts.hpp"
#include "takt/script.hpp"

namespace takt::host {
namespace {

// The first flag that needs an ordinary run of the finding, or null.
const char* flag_for_playing(const Flags& flags) {
  for (const auto& [flag, file] : {std::pair{"--screenshot", flags.screenshot}, std::pair{"--vcd", flags.vcd},
                                   std::pair{"--trace", flags.trace}, std::pair{"--save", flags.save}})
    if (!file.empty()) return flag;
  return flags.timing ? "--timing" : nullptr;
}

// A replay fits only the seed that it was played with.
std::uint64_t seed_of_game(const Flags& flags) { return flags.pool.empty() ? flags.seed : 0; }

Replay replay_of_script(const Game& game, const Flags& flags) {
  constexpr std::int64_t longest = 10'000'000;
  const Script script = Script::load(flags.script, game.bindings);
  if (script.last_frame() > longest)
    throw Error{flags.script.string() + ": exploring starts from a script of at most 10,000,000 frames."};
  Replay replay{{game.name, seed_of_game(flags), game.frames_per_second}};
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
  return load_replay(game, flags);
}

bool play_recorded(const Game& game, const Flags& flags, const Options& options) {
  const Flags playing{.headless = true,
                      .timing = flags.timing,
                      .replay = flags.record,
                      .screenshot = flags.screenshot,
                      .vcd = flags.vcd,
                      .trace = flags.trace,
                      .save = flags.save};
  Run run{game, playing, options, {}};
  return !run.tick() && !run.machine().reports.failed() && !run.machine().outputs.any_lost();
}

}  // namespace

int explore(const Game& game, const Flags& flags, const Options& options) {
  if (flags.watch) throw Error{"--watch does not work with --explore, which runs one version of the game."};
  const char* const output = flag_for_playing(flags);
  if (output && flags.record.empty())
    throw Error{std::string{"With --explore, "} + output +
                " is of the replay that was found. Give --record too."};

  if (!flags.report.empty()) prepare_page(flags.report);

  ProgressLine line;
  const ExploreOptions search{.time = Seconds{*flags.explore},
                              .frames = flags.frames,
                              .goal = flags.goal,
                              .seed = flags.seed,
                              .threads = flags.threads,
                              .check = flags.check,
                              .world = {.seed = seed_of_game(flags), .memory_limit = options.memory_limit},
                              .start = start_of_search(game, flags),
                              .hints = options.explore_hints,
                              .progress =
                                  [&](const ExploreProgress& progress) {
                                    line.show(progress);
                                    return !Interrupts::asked();
                                  },
                              .pool = flags.pool};
  Exploration<Replay> found;
  {
    // Memory that does not rewind would be freed twice, so the guard refuses such a game first.
    const std::shared_ptr<HeapGuard> guard = options.make_guard ? options.make_guard() : nullptr;
    if (guard) guard->forks = false;  // a search takes too many snapshots for that
    const auto clear = defer([&] { line.clear(); });
    found = takt::explore(game, search, [&](const Exploration<Replay>& so_far) {
      std::cerr << '\n';  // ends the line of progress, which another thread may be writing
      report_exploration(so_far, game, flags);
      if (!guard)
        detail::log_warning(
            "This game has no host::Options::make_guard, so heap memory was checked only in part.");
    });
  }
  const bool written = report_exploration(found, game, flags);
  Interrupts::pass_on();
  if (!flags.report.empty()) write_page(found, game, flags.report, options);

  const bool succeeded = written && found.faults.empty() && (found.goal || flags.goal.empty());
  if (written && output && main_finding(found))
    return play_recorded(game, flags, options) && succeeded ? 0 : 1;
  if (succeeded && found.goal && found.goal->verified) {
    const auto& [frame, checksum] = *found.goal->replay.checksums.rbegin();
    std::cout << result_line(frame, checksum);
  }
  return succeeded ? 0 : 1;
}

}  // namespace takt::host
