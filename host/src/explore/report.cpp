#include "explore/report.hpp"

#include <unistd.h>

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

#include "files/output_files.hpp"

namespace takt::host {
namespace {

std::string counted(auto count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string figures_of(const ExploreProgress& progress) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << progress.time.count() << " s, "
       << counted(progress.states, "state") << ", " << counted(progress.frames, "frame") << ", "
       << counted(progress.faults, "fault");
  return text.str();
}

void write_script(const Replay& replay, const Game& game, const std::filesystem::path& file) {
  const std::string script = to_script(replay, game.bindings);
  if (!(std::ofstream{file, std::ios::binary} << script << std::flush))
    throw Error{file.string() + ": cannot be written."};
}

// A file that fails does not keep the others from being written.
bool save_finding(const Finding<Replay>& finding, bool is_main, const Game& game, const Flags& flags) {
  bool whole = true;
  const auto write = [&](const char* flag, const std::filesystem::path& file, const auto& writer) {
    try {
      writer(file);
      const std::string line =
          "To see it again: " + (flag + (' ' + file.string())) + (flags.check ? " --check" : "");
      finding.message.empty() ? static_cast<void>(std::cout << line << '\n') : detail::log_error(line);
    } catch (const std::exception& error) {
      detail::log_error(file.string() + " is not saved. " + error.what());
      whole = false;
    }
  };
  const auto save = [&](const std::filesystem::path& file) { finding.replay.save(file); };
  if (is_main && !flags.record.empty()) {
    write("--replay", flags.record, save);
  } else if (!finding.message.empty()) {
    write("--replay", unused_replay_file(game, "fault", flags.record.parent_path()), save);
  }
  if (is_main && !flags.record_script.empty()) {
    const std::string flag = "--seed " + std::to_string(finding.replay.header.seed) + " --script";
    write(flag.c_str(), flags.record_script,
          [&](const std::filesystem::path& file) { write_script(finding.replay, game, file); });
  }
  return whole;
}

std::string way_to(const Finding<Replay>& finding) {
  return "in frame " + std::to_string(finding.replay.inputs.last_frame()) + " (" +
         (finding.verified
              ? "shortened from " + counted(finding.frames_before_shortening, "frame") +
                    " of search, and verified in a fresh world" +
                    (finding.minimal ? ")" : ". With more time, more presses may go)")
              : "as found: what stops the search is not tried again, and any other fault failed to "
                "recur in a fresh world)");
}

}  // namespace

ProgressLine::ProgressLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressLine::show(const ExploreProgress& progress) {
  if (!on_terminal_ && progress.time < next_) return;
  next_ = progress.time + std::min(progress.time, Seconds{10});
  const std::string line = (progress.shortening ? "Shortening: " : "Exploring: ") + figures_of(progress);
  clear();
  std::cerr << line << (on_terminal_ ? "" : "\n");
  if (on_terminal_) shown_ = line.size();
}

void ProgressLine::clear() {
  if (shown_ != 0) std::cerr << '\r' << std::string(std::exchange(shown_, 0), ' ') << '\r';
}

const Finding<Replay>* main_finding(const Exploration<Replay>& found) {
  if (found.goal) return &*found.goal;
  return found.faults.empty() ? nullptr : &found.faults.front();
}

bool report_exploration(const Exploration<Replay>& found, const Game& game, const Flags& flags) {
  std::cout << "Explored: " << figures_of(found.search) << ".\n";
  for (const std::string& note : found.notes) std::cout << note << '\n';
  for (const std::string& scene : found.scenes)
    std::cout << (&scene == found.scenes.data() ? "Scenes opened: " : ", ") << scene;
  if (!found.scenes.empty()) std::cout << ".\n";
  if (!found.unpassed.empty()) std::cout << "Reached, but never passed:\n";
  for (const auto& [function, where] : found.unpassed)
    std::cout << "  co_await at " << where.file_name() << ':' << where.line() << " in " << function << '\n';
  std::cout << std::flush;

  bool whole = true;
  const Finding<Replay>* main = main_finding(found);
  for (std::size_t number = 1; const Finding<Replay>& fault : found.faults) {
    detail::log_error("Fault " + std::to_string(number++) + ' ' + way_to(fault) + ":\n" + fault.message);
    whole &= save_finding(fault, &fault == main, game, flags);
  }
  if (found.goal) {
    std::cout << "The goal '" << flags.goal << "' is reached " << way_to(*found.goal) << ".\n";
    whole &= save_finding(*found.goal, true, game, flags);
  } else if (!flags.goal.empty()) {
    detail::log_error("The goal '" + flags.goal + "' was not reached.");
  }
  if (!main && !(flags.record.empty() && flags.record_script.empty()))
    detail::log_note("Nothing was found, so no file is written.");
  return whole && std::cout.flush();
}

}  // namespace takt::host
