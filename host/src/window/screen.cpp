#include "window/screen.hpp"

#include <algorithm>
#include <string_view>

namespace takt::host {
namespace {

SDL_Window* open_window(const Game& game) {
  // With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
    throw Error{"There is no display. Add --headless to run without a window."};
  const int zoom =
      game.size.x < 960 ? std::max(1, static_cast<int>(std::min(960 / game.size.x, 720 / game.size.y))) : 1;
  return check(SDL_CreateWindow(game.name.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                zoom * static_cast<int>(game.size.x), zoom * static_cast<int>(game.size.y),
                                SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
               "The window cannot be opened");
}

}  // namespace

Screen::Screen(const Game& game, const std::filesystem::path& font)
    : window_(open_window(game)),
      target_(check(SDL_CreateRenderer(window(), -1, SDL_RENDERER_PRESENTVSYNC), "There is no renderer")),
      renderer_(target(), game, font) {
  if (const Surface icon = load_icon(game)) SDL_SetWindowIcon(window(), icon.get());
}

SDL_Point Screen::corner() const noexcept {
  SDL_Point point{};
  SDL_GetWindowPosition(window(), &point.x, &point.y);
  return point;
}

SDL_Rect Screen::area() const noexcept {
  SDL_Rect whole{};
  SDL_GetRendererOutputSize(target(), &whole.w, &whole.h);
  return whole;
}

Vec2 Screen::to_canvas(Vec2 point) const noexcept {
  int width = 1;
  SDL_GetWindowSize(window(), &width, nullptr);
  return renderer_.to_canvas(point * (static_cast<float>(area().w) / static_cast<float>(width)));
}

}  // namespace takt::host
