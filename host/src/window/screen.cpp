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

Screen::Screen(const Game& game, const std::filesystem::path& font) : window_(open_window(game)) {
  renew(game, font);
  if (const Surface icon = load_icon(game)) SDL_SetWindowIcon(window(), icon.get());
}

void Screen::renew(const Game& game, const std::filesystem::path& font) {
  renderer_.reset();
  target_.reset();
  target_.reset(check(SDL_CreateRenderer(window(), -1, SDL_RENDERER_PRESENTVSYNC), "There is no renderer"));
  renderer_ = std::make_unique<Renderer>(target(), game, font);
  renderer_->fit(game, area());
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

float Screen::density() const noexcept {
  int width = 1;
  SDL_GetWindowSize(window(), &width, nullptr);
  return static_cast<float>(std::max(area().w, 1)) / static_cast<float>(std::max(width, 1));
}

std::optional<SDL_Rect> Screen::caret() const noexcept {
  const std::optional<SDL_Rect>& caret = renderer_->caret();
  if (!caret) return std::nullopt;
  const auto points = [&](int pixels) { return static_cast<int>(static_cast<float>(pixels) / density()); };
  return SDL_Rect{points(caret->x), points(caret->y), 1, points(caret->h)};
}

Vec2 Screen::to_canvas(Vec2 point) const noexcept { return renderer_->to_canvas(point * density()); }

}  // namespace takt::host
