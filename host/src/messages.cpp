#include "messages.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace takt::host {

using namespace std::chrono_literals;

void Messages::tell(const SaveNews& news) {
  std::cerr << words_for(news.code) << (news.detail.empty() ? "" : " " + news.detail) << '\n';
  std::erase_if(shown_, [&](const Shown& each) { return each.code == news.code; });
  shown_.push_back({news.code, 8s});
}

// Only time on the screen counts, or what is told to a hidden tab would never be seen.
std::string Messages::text(SaveCode lasting) {
  const Clock::time_point now = Clock::now();
  const Clock::duration elapsed = std::min<Clock::duration>(now - std::exchange(last_, now), 100ms);
  std::string text;
  const auto add = [&](SaveCode code) {
    const std::string line = words_ ? words_(code) : std::string{words_for(code)};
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

}  // namespace takt::host
