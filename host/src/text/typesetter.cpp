#include "text/typesetter.hpp"

#include <algorithm>
#include <cmath>

namespace takt::host {
namespace {

constexpr float largest_letters = 1000;  // in pixels. Larger ones are stretched

int pixels_for(float size) {
  return size > 1 ? static_cast<int>(std::lround(std::min(size, largest_letters))) : 1;
}

float stretch_for(float size) { return size > largest_letters ? size / largest_letters : 1; }

// Where two letters overlap, the more opaque one counts.
void add_shape(SDL_Surface& letter, SDL_Surface& sheet, SDL_Point corner) {
  const auto pixel = [](SDL_Surface& of, int x, int y) -> Color& {
    return pixels_of(
        of)[(static_cast<std::size_t>(y) * static_cast<std::size_t>(of.w)) + static_cast<std::size_t>(x)];
  };
  for (int y = std::max(0, -corner.y); y < std::min(letter.h, sheet.h - corner.y); ++y) {
    for (int x = std::max(0, -corner.x); x < std::min(letter.w, sheet.w - corner.x); ++x) {
      Color& below = pixel(sheet, corner.x + x, corner.y + y);
      if (pixel(letter, x, y).alpha > below.alpha) below = pixel(letter, x, y);
    }
  }
}

}  // namespace

Typesetter::Typesetter(SDL_Renderer* target, const std::filesystem::path& standard, const Game& game)
    : target_(target), strip_width_(std::min(texture_limit(target), 4096)) {
  std::vector<Font*> fallbacks;
  fallbacks.reserve(game.fallback_fonts.size() + 1);
  for (const std::filesystem::path& file : game.fallback_fonts)
    fallbacks.push_back(&fonts_.emplace_back(file));
  fallbacks.push_back(&fonts_.emplace_back(standard));
  choices_[std::nullopt] = {fallbacks.back()};
  for (const auto& [id, file] : game.fonts) choices_[id] = {&fonts_.emplace_back(file)};
  for (auto& [id, fonts] : choices_) fonts.insert(fonts.end(), fallbacks.begin(), fallbacks.end());
}

float Typesetter::width(const PlacedText& text) {
  return line_for(text).shaped.width * stretch_for(text.size);
}

std::vector<LetterPlace> Typesetter::letter_places(const PlacedText& text) {
  std::vector<LetterPlace> places = line_for(text).shaped.letters;
  for (LetterPlace& place : places)
    place = {place.byte, place.from * stretch_for(text.size), place.to * stretch_for(text.size)};
  return places;
}

void Typesetter::draw(const PlacedText& text, Blend blend, const Rect& screen) {
  const Transform along{.offset{std::round(text.top_left.x), std::round(text.top_left.y)},
                        .scale = stretch_for(text.size),
                        .turns = text.turns};
  const Vec2 way = Transform{.turns = text.turns}.apply({1, 0});
  // The screen lies within this distance of its middle, however the line is turned.
  const float reach = (length({screen.width, screen.height}) / 2) + (3 * text.size);
  const Vec2 to_middle = screen.center() - text.top_left;
  if (!(std::abs(dot(to_middle, {-way.y, way.x})) < reach)) return;

  Line& line = line_for(text);
  const auto step = static_cast<float>(strip_width_);
  for (int number = 0; static_cast<float>(number) * step <= line.shaped.width; ++number) {
    const float distance =
        std::abs(((static_cast<float>(number) + 0.5F) * step * along.scale) - dot(to_middle, way));
    if (distance > reach + (step * along.scale / 2)) continue;
    auto found = line.strips.find({number, blend});
    if (found == line.strips.end())
      found = line.strips.emplace(std::pair{number, blend}, paint(line, number, pixels_for(text.size), blend))
                  .first;
    const Strip& strip = found->second;
    const auto copy = [&](const Picture& picture, Color tint) {
      if (!picture.texture) return;
      if (blend == Blend::multiply) tint = premultiplied(tint);
      SDL_SetTextureColorMod(picture.texture.get(), tint.red, tint.green, tint.blue);
      SDL_SetTextureAlphaMod(picture.texture.get(), tint.alpha);
      const Vec2 corner = along.apply(strip.corner);
      const SDL_FRect area{corner.x, corner.y, picture.size.x * along.scale, picture.size.y * along.scale};
      const SDL_FPoint pivot{0, 0};
      SDL_RenderCopyExF(target_, picture.texture.get(), nullptr, &area, 360.0 * text.turns, &pivot,
                        SDL_FLIP_NONE);
    };
    copy(strip.plain, text.color);
    copy(strip.coloured, {.alpha = text.color.alpha});
  }
}

void Typesetter::end_picture() {
  std::erase_if(lines_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : lines_) entry.second.used = false;
}

Typesetter::Line& Typesetter::line_for(const PlacedText& text) {
  const int pixels = pixels_for(text.size);
  const std::tuple key{text.font, pixels, text.right_to_left, text.line};
  auto found = lines_.find(key);
  if (found == lines_.end()) {
    const auto fonts = choices_.find(text.font);
    if (fonts == choices_.end())
      throw Error{"There is no font " + std::to_string(static_cast<int>(text.font.value_or(FontId{}))) +
                  ". Add it to Game::fonts."};
    Font& first = *fonts->second.front();
    first.set_size(pixels);
    found =
        lines_.emplace(key, Line{shape(text.line, text.right_to_left, fonts->second, pixels), first.ascent()})
            .first;
  }
  found->second.used = true;
  return found->second;
}

Typesetter::Strip Typesetter::paint(const Line& line, int number, int pixels, Blend blend) const {
  // A letter may reach beyond its pen, and so beyond both ends of the line.
  const int margin = 3 * pixels;
  const int left = number > 0 ? number * strip_width_ : -margin;
  const int right = (number + 1) * strip_width_;
  const SDL_Rect window{
      left, -margin, right - left + (static_cast<float>(right) > line.shaped.width ? margin : 0), 3 * margin};

  std::vector<Font::Image> images;
  SDL_Rect ink{};
  for (const Glyph& glyph : line.shaped.glyphs) {
    const SDL_Point pen{static_cast<int>(std::lround(glyph.pen.x)),
                        static_cast<int>(std::lround(glyph.pen.y + line.ascent))};
    if (pen.x < left - margin || pen.x > right + margin) continue;
    glyph.font->set_size(pixels);
    Font::Image image = glyph.font->render(glyph.number);
    if (!image.surface) continue;
    image.offset = {pen.x + image.offset.x, pen.y + image.offset.y};
    const SDL_Rect area{image.offset.x, image.offset.y, image.surface->w, image.surface->h};
    SDL_UnionRect(&ink, &area, &ink);
    images.push_back(std::move(image));
  }
  if (SDL_IntersectRect(&ink, &window, &ink) == SDL_FALSE) return {};

  const auto layer = [&](bool in_colour) {
    if (std::ranges::count(images, in_colour, &Font::Image::in_colour) == 0) return Picture{};
    Surface sheet = blank_surface({ink.w, ink.h});
    std::ranges::fill(pixels_of(*sheet), Color{.alpha = 0});
    for (const Font::Image& image : images)
      if (image.in_colour == in_colour)
        add_shape(*image.surface, *sheet, {image.offset.x - ink.x, image.offset.y - ink.y});
    return upload(target_, std::move(sheet), SDL_ScaleModeLinear, blend, "A line of text cannot be drawn");
  };
  return {layer(false), layer(true), {static_cast<float>(ink.x), static_cast<float>(ink.y)}};
}

}  // namespace takt::host
