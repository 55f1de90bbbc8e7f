#include "play/reports.hpp"

#include <algorithm>
#include <utility>

#include "files/output_files.hpp"

namespace takt::host {

using namespace std::chrono_literals;

void Reports::tell(const SaveNews& news) {
  detail::log_warning(std::string{words_for(news.code)} + (news.detail.empty() ? "" : " " + news.detail));
  std::erase_if(shown_, [&](const Shown& each) { return each.code == news.code; });
  shown_.push_back({news.code, 8s});
}

// Only time on the screen counts, or what is told to a hidden tab would never be seen.
std::string Reports::banner(SaveCode lasting) {
  const Clock::time_point now = Clock::now();
  const Clock::duration elapsed = std::min<Clock::duration>(now - std::exchange(last_, now), 100ms);
  line_left_ = std::max<Clock::duration>(line_left_ - elapsed, 0s);
  std::string text = line_left_ > 0s ? line_ : "";
  const auto add = [&](SaveCode code) {
    const std::string line = options_.save_words ? options_.save_words(code) : std::string{words_for(code)};
    if (!line.empty()) text += (text.empty() ? "" : "\n") + line;
  };
  if (lasting != SaveCode::none) add(lasting);
  for (Shown& each : shown_) {
    if (each.code != lasting) add(each.code);
    each.left -= elapsed;
  }
  std::erase_if(shown_, [](const Shown& each) { return each.left <= 0s; });
  return text;
}

void Reports::fail(const std::string& line) {
  failures_ += line + '\n';
  detail::log_error(line);
}

void Reports::fail(const std::exception& fault, const Replay& leading_there, const std::string& occasion) {
  fail(fault.what() + ('\n' + keep(leading_there, occasion)));
}

void Reports::guard(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    fail(error.what());
  }
}

std::string Reports::keep(const Replay& replay, const std::string& occasion) const {
  const std::string again = "To see it again: --replay ";
  if (!flags_.replay.empty()) return again + flags_.replay.string();
  try {
    const std::filesystem::path file =
        unused_replay_file(game_, occasion, flags_.for_player ? player_folder(game_) : "");
    replay.save(file);
    return (flags_.for_player ? "To report it, send this file to the game's makers:\n" : again) +
           file.string();
  } catch (const std::exception& error) {
    return std::string{"No replay of it is saved. "} + error.what();
  }
}

}  // namespace takt::host
