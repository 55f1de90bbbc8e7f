#include "platform/message_box.hpp"

#include <sstream>
#include <vector>

#include "platform/browser.hpp"
#include "platform/sdl.hpp"

namespace takt::host {

// SDL's box on X11 breaks no lines, and grows past the screen with its button.
std::string fitted_to_box(std::string_view report) {
  constexpr std::size_t columns = 100;
  constexpr std::size_t most_rows = 20;
  constexpr std::ptrdiff_t last_rows = 5;

  std::vector<std::string> rows;
  std::istringstream lines{std::string{report}};
  for (std::string line; std::getline(lines, line);) {
    std::string_view rest = line;
    while (rest.size() > columns) {
      std::size_t end = rest.rfind(' ', columns - 1) + 1;
      if (end == 0) end = columns;
      while (end > 1 && (static_cast<unsigned char>(rest[end]) & 0xc0U) == 0x80) --end;  // within a letter
      rows.emplace_back(rest.substr(0, end));
      rest.remove_prefix(end);
    }
    rows.emplace_back(rest);
  }
  if (rows.size() > most_rows)
    *rows.erase(rows.begin() + most_rows - last_rows, rows.end() - last_rows) = "...";

  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  return text;
}

void show_message_box(const std::string& title, std::string_view report) {
  if constexpr (browser::present) return browser::show_report(std::string{report});
  // SDL would open the box on the real display even so, and a test would wait for ever.
  const char* driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  if (driver && (driver == std::string_view{"dummy"} || driver == std::string_view{"offscreen"})) return;
  const std::string text = "Sorry, the game cannot go on.\n\n" + fitted_to_box(report);
  if (SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), text.c_str(), nullptr) != 0)
    detail::log_warning(with_cause("This cannot be shown in a message box"));
}

}  // namespace takt::host
