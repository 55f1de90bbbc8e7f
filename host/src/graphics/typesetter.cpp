#include "graphics/typesetter.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace takt::host {
namespace {

constexpr float largest_letters = 1000;  // in pixels. Larger ones are stretched
constexpr std::size_t longest_piece = 256;

int pixels_for(float size) {
  return size > 1 ? static_cast<int>(std::lround(std::min(size, largest_letters))) : 1;
}
float stretch_for(float size) { return size > largest_letters ? size / largest_letters : 1; }

// Where to cut `line` at about `length` bytes: after a space if there is one, and never within a character.
std::size_t cut_near(std::string_view line, std::size_t length) {
  if (length >= line.size()) return line.size();
  if (const std::size_t space = line.substr(0, length).rfind(' '); space != std::string_view::npos)
    return space + 1;
  const std::size_t most = std::min(line.size(), length + 3);
  while (length < most && (static_cast<unsigned char>(line[length]) & 0xC0U) == 0x80U) ++length;
  return length;
}

}  // namespace

Typesetter::Typesetter(SDL_Renderer* target, const std::filesystem::path& standard,
                       const std::map<FontId, std::filesystem::path>& others)
    : target_(target),
      widest_piece_(std::min(texture_limit(target), 4096)),
      files_(others.begin(), others.end()) {
  files_.emplace(std::nullopt, standard);
  for (const auto& file : files_) open({file.first, pixels_for(TextStyle{}.size)});
}

float Typesetter::width(std::optional<FontId> font, std::string_view line, float size) {
  float sum = 0;
  while (!line.empty()) sum += static_cast<float>(take_piece({font, pixels_for(size)}, line).second.width);
  return sum * stretch_for(size);
}

void Typesetter::draw(const PlacedText& text, const Rect& screen) {
  const Face face{text.font, pixels_for(text.size)};
  const float stretch = stretch_for(text.size);
  const Vec2 along = Transform{.turns = text.turns}.apply({1, 0});
  // The screen lies within this distance of its middle, however the line is turned.
  const float reach = length({screen.width, screen.height}) / 2;
  const Vec2 to_middle = screen.center() - text.top_left;
  const float middle = dot(to_middle, along);
  if (!(std::abs(dot(to_middle, {-along.y, along.x})) < reach + 3 * text.size)) return;

  std::string_view line = text.line;
  for (float x = 0; !line.empty() && x < middle + reach;) {
    auto& [key, piece] = take_piece(face, line);
    const Vec2 corner = text.top_left + along * x;
    x += static_cast<float>(piece.width) * stretch;
    if (piece.width <= 0 || x < middle - reach) continue;

    if (!piece.picture.texture) {
      const std::string what = "A line of text cannot be drawn";
      Surface surface{
          check(TTF_RenderUTF8_Blended(open(face), key.second.c_str(), {255, 255, 255, 255}), what)};
      piece.picture = upload(target_, std::move(surface), SDL_ScaleModeLinear, what);
    }
    SDL_Texture* texture = piece.picture.texture.get();
    SDL_SetTextureColorMod(texture, text.color.red, text.color.green, text.color.blue);
    SDL_SetTextureAlphaMod(texture, text.color.alpha);
    const Vec2 size = piece.picture.size * stretch;
    const SDL_FRect area{std::round(corner.x), std::round(corner.y), size.x, size.y};
    const SDL_FPoint pivot{0, 0};
    SDL_RenderCopyExF(target_, texture, nullptr, &area, 360.0 * text.turns, &pivot, SDL_FLIP_NONE);
  }
}

void Typesetter::end_picture() {
  std::erase_if(pieces_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : pieces_) entry.second.used = false;
}

Typesetter::Pieces::value_type& Typesetter::take_piece(const Face& face, std::string_view& line) {
  for (std::size_t bytes = longest_piece;; bytes /= 2) {
    const std::size_t length = cut_near(line, bytes);
    Pieces::key_type key{face, line.substr(0, length)};
    auto found = pieces_.find(key);
    if (found == pieces_.end()) {
      int width = 0;
      check(TTF_SizeUTF8(open(face), key.second.c_str(), &width, nullptr), "Bad text");
      found = pieces_.emplace(std::move(key), Piece{width}).first;
    }
    found->second.used = true;
    if (found->second.width <= widest_piece_ || bytes == 1) {
      line.remove_prefix(length);
      return *found;
    }
  }
}

TTF_Font* Typesetter::open(const Face& face) {
  if (const auto found = fonts_.find(face); found != fonts_.end()) return found->second.get();
  const auto file = files_.find(face.first);
  if (file == files_.end())
    throw Error{"There is no font " + std::to_string(static_cast<int>(face.first.value_or(FontId{}))) +
                ". Add it to Game::fonts."};

  // Each size holds the file open, and resizing the window or a pulsing title asks for ever new ones.
  if (fonts_.size() >= 64) fonts_.clear();
  const std::u8string name = file->second.u8string();
  Resource<TTF_Font, TTF_CloseFont> font{
      check(TTF_OpenFont(reinterpret_cast<const char*>(name.c_str()), face.second),
            file->second.string() + ": cannot be loaded as a font")};
  return fonts_.emplace(face, std::move(font)).first->second.get();
}

}  // namespace takt::host
