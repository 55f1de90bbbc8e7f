#include "graphics/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "graphics/software_renderer.hpp"
#include "takt/defer.hpp"

namespace takt::host {

static_assert(sizeof(Vertex) == sizeof(SDL_Vertex) &&
              offsetof(Vertex, color) == offsetof(SDL_Vertex, color) &&
              offsetof(Vertex, uv) == offsetof(SDL_Vertex, tex_coord));

namespace {

constexpr std::size_t few_indices = 3000;  // more than any one shape has

bool is_software(SDL_Renderer* target) {
  SDL_RendererInfo info{};
  check(SDL_GetRendererInfo(target, &info), "There is no renderer");
  return (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

// The nearest edge between pixels. Tiles often end at exactly half a pixel, where two that meet could round
// apart by the last bit of a sum, so the line between up and down lies a little off.
float nearest_edge(float pixels) { return std::floor(pixels + 0.493F); }

// A look at a batch's start tells a map from bullets: it has upright quads of which one goes on from the
// last.
bool holds_tiles(std::span<const Vertex> vertices) {
  for (std::size_t next = 4; next + 4 <= std::min<std::size_t>(vertices.size(), 256); next += 4) {
    const std::span<const Vertex> before = vertices.subspan(next - 4, 4);
    if (!is_upright_quad(before)) return false;
    if (vertices[next].position == before[1].position || vertices[next].position == before[3].position)
      return true;
  }
  return false;
}

// Whether a triangle is half of an upright rectangle, as of a sprite that is not turned.
bool holds_upright_sprite(std::span<const Vertex> vertices, std::span<const int> indices) {
  const auto corner = [&](std::size_t at) {
    return vertices[static_cast<std::size_t>(indices[at])].position;
  };
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const Vec2 a = corner(first);
    const Vec2 b = corner(first + 1);
    const Vec2 c = corner(first + 2);
    if ((a.x == b.x || b.x == c.x || c.x == a.x) && (a.y == b.y || b.y == c.y || c.y == a.y)) return true;
  }
  return false;
}

Vec2 within_image(Vec2 uv) {
  return {uv.x > 0 ? std::min(uv.x, 1.0F) : 0, uv.y > 0 ? std::min(uv.y, 1.0F) : 0};
}

}  // namespace

Renderer::Renderer(SDL_Renderer* target, const Game& game, const std::filesystem::path& font)
    : target_(target), software_(is_software(target)), typesetter_(target, font, game) {
  load_images(game);
}

void Renderer::load_images(const Game& game) {
  files_ = game.images;
  color_keys_ = game.color_keys;
  multiplying_images_.clear();
  for (const auto& [id, file] : files_)
    if (!images_.contains(id))
      images_[id] =
          upload(target_, blank_surface({1, 1}), SDL_ScaleModeNearest, Blend::normal, file.string());
  for (const auto& [id, file] : files_) images_[id] = read_picture(id, Blend::normal);
}

Picture Renderer::read_picture(ImageId image, Blend blend) const {
  const auto key = color_keys_.find(image);
  return load_picture(target_, files_.at(image), blend,
                      key == color_keys_.end() ? std::nullopt : std::optional{key->second});
}

SDL_Rect Renderer::fit(const Game& game, SDL_Rect area) {
  const Vec2 output{static_cast<float>(std::max(area.w, 1)), static_cast<float>(std::max(area.h, 1))};
  const Vec2 wanted = game.size;
  scale_ = std::min(output.x / wanted.x, output.y / wanted.y);
  if (game.integer_scaling && scale_ > 1) scale_ = std::floor(scale_);
  const Vec2 margin = (output - wanted * scale_) / 2;
  const auto whole = [](float pixels) { return static_cast<int>(nearest_edge(pixels)); };
  const SDL_Rect viewport{area.x + whole(margin.x), area.y + whole(margin.y), whole(wanted.x * scale_),
                          whole(wanted.y * scale_)};
  corner_ = {static_cast<float>(viewport.x), static_cast<float>(viewport.y)};
  return viewport;
}

void Renderer::draw(const Simulation& simulation, float blend, SDL_Rect area, const Notice& notice) {
  const SDL_Rect viewport = fit(simulation.game(), area);
  typesetter_.end_picture();
  caret_.reset();
  SDL_SetRenderDrawColor(target_, 0, 0, 0, 255);
  SDL_RenderClear(target_);
  SDL_RenderSetViewport(target_, &viewport);
  const auto reset = defer([&] {
    static_cast<void>(set_clip(std::nullopt));
    SDL_RenderSetViewport(target_, nullptr);
    SDL_SetRenderDrawBlendMode(target_, SDL_BLENDMODE_BLEND);
  });
  set_size(simulation.game().size);
  set_pixels_per_unit(scale_);
  set_viewer(simulation.viewer());
  if (!notice.hides_game) simulation.draw(*this, blend);
  draw_composition(notice.composition);
  draw_notice(notice, *this);
}

// It covers what follows the caret, as the game has left no room for it.
void Renderer::draw_composition(std::string_view composition) {
  const std::optional<PlacedText> caret = std::exchange(caret_text_, std::nullopt);
  if (composition.empty()) return;
  const PlacedText at = caret.value_or(PlacedText{.top_left = size() / 2, .size = size().y / 24});
  const TextStyle style{.size = at.size, .color = rgb(0), .font = at.font};
  const Vec2 room = text_size(composition, style);
  rect({at.top_left.x, at.top_left.y, room.x, room.y}, {});
  rect({at.top_left.x, at.top_left.y + (room.y * 0.92F), room.x, room.y * 0.05F}, style.color);
  text(composition, at.top_left, style);
}

void Renderer::mark_caret(const PlacedText& caret) {
  caret_text_ = caret;
  const Vec2 top = corner_ + caret.top_left * scale_;
  const auto whole = [](float pixels) { return pixels > 0 ? static_cast<int>(std::min(pixels, 1e6F)) : 0; };
  caret_ = {whole(top.x), whole(top.y), 1, whole(1.25F * caret.size * scale_)};
}

void Renderer::draw_over(const std::function<void(Canvas&)>& paint) {
  SDL_Rect whole{};
  SDL_RenderGetViewport(target_, &whole);
  set_size({static_cast<float>(whole.w), static_cast<float>(whole.h)});
  const auto reset = defer([this, scale = std::exchange(scale_, 1.0F)] { scale_ = scale; });
  paint(*this);
}

void Renderer::draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                              std::optional<ImageId> image) {
  submit(vertices, indices, image, std::nullopt);
}

void Renderer::draw_clipped_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                                      std::optional<ImageId> image, const Rect& clip) {
  submit(vertices, indices, image, clip);
}

void Renderer::submit(std::span<const Vertex> vertices, std::span<const int> indices,
                      std::optional<ImageId> image, const std::optional<Rect>& clip) {
  if (indices.empty()) return;
  const Picture* source = image ? &picture(*image, blending()) : nullptr;
  if (!set_clip(clip)) return;
  const std::span<const Vertex> given = vertices;
  if (blending() == Blend::multiply) {
    premultiplied_.assign(given.begin(), given.end());
    for (Vertex& vertex : premultiplied_) vertex.color = premultiplied(vertex.color);
    vertices = premultiplied_;
  }
  source ? SDL_SetTextureBlendMode(source->texture.get(), sdl_mode(blending()))
         : SDL_SetRenderDrawBlendMode(target_, sdl_mode(blending()));
  const auto render = [&](std::span<const Vertex> corners) {
    const auto some = [&](std::span<const int> part) {
      return SDL_RenderGeometry(target_, source ? source->texture.get() : nullptr,
                                reinterpret_cast<const SDL_Vertex*>(corners.data()),
                                static_cast<int>(corners.size()), part.data(), static_cast<int>(part.size()));
    };
    // For two triangles that make a rectangle, the software renderer forgets the blend mode, and that an
    // image lies on its side.
    const bool one_by_one =
        software_ && (source ? lies_on_its_side(corners, indices) : blending() != Blend::normal);
    if (!one_by_one) return some(indices);
    int status = 0;
    for (std::size_t first = 0; first < indices.size() && status == 0; first += 3)
      status = some(indices.subspan(first, 3));
    return status;
  };

  // Snapping would only slow a large batch down, unless it has sprites or tiles. SDL refuses a batch that
  // reaches outside its image, which then takes the long way too.
  const bool snaps = (software_ && indices.size() <= few_indices) ||
                     (source ? holds_upright_sprite(vertices, indices)
                             : is_upright_quad(vertices) || (software_ && holds_tiles(vertices)));
  if (!snaps) {
    SDL_RenderSetScale(target_, scale_, scale_);
    const int status = render(vertices);
    SDL_RenderSetScale(target_, 1, 1);
    if (status == 0) return;
  }
  if (!snap_to_pixels(vertices, source) && software_) {
    const auto like_first = [&](const Vertex& vertex) { return vertex.color == vertices[0].color; };
    if (!is_upright_quad(vertices) || !std::ranges::all_of(vertices, like_first))
      return Canvas::draw_clipped_triangles(given, indices, image, on_canvas(clip));
    static_cast<void>(snap_to_pixels(cut_quad(vertices, on_canvas(clip)), source));
  }
  if (software_ && source) {
    if (indices.size() == 6 && copy_if_flipped(target_, *source, snapped_)) return;
    if (std::vector<Vertex> split = split_if_large(snapped_, indices, source->size); !split.empty()) {
      snapped_ = std::move(split);
      indices = {};  // SDL then takes the corners in their order
    }
  }
  check(render(snapped_), "Bad triangles");
}

// Between pixels, a tile would show its neighbour in the sheet, and the software renderer, which cuts off a
// rectangle's position and size each by itself, would leave seams. False if a vertex is too far out for that
// renderer's integers.
bool Renderer::snap_to_pixels(std::span<const Vertex> vertices, const Picture* image) {
  // The software renderer also rounds down to a pixel of the image, from just below it.
  const Vec2 nudge = image && software_ ? Vec2{0.01F / image->size.x, 0.01F / image->size.y} : Vec2{};
  const Vec2 middle = size() * scale_ / 2;
  bool in_reach = true;
  snapped_.assign(vertices.begin(), vertices.end());
  for (Vertex& vertex : snapped_) {
    const Vec2 pixel{nearest_edge(vertex.position.x * scale_), nearest_edge(vertex.position.y * scale_)};
    in_reach &=
        std::abs(pixel.x - middle.x) < middle.x + 4096 && std::abs(pixel.y - middle.y) < middle.y + 4096;
    vertex.position = pixel;
    if (image) vertex.uv = within_image(vertex.uv + nudge);
  }
  return in_reach;
}

// False if the clip holds no pixel.
bool Renderer::set_clip(const std::optional<Rect>& clip) {
  if (clip == clip_) return true;
  const Rect area = on_canvas(clip);
  const bool has_area = area.width > 0 && area.height > 0;
  if (clip && !has_area) return false;
  const auto edge = [&](float place) { return static_cast<int>(nearest_edge(place * scale_)); };
  const SDL_Rect pixels{edge(area.x), edge(area.y), edge(area.x + area.width) - edge(area.x),
                        edge(area.y + area.height) - edge(area.y)};
  if (clip && SDL_RectEmpty(&pixels)) return false;
  SDL_RenderSetClipRect(target_, clip ? &pixels : nullptr);
  clip_ = clip;
  return true;
}

Rect Renderer::on_canvas(const std::optional<Rect>& clip) const noexcept {
  if (!clip) return {0, 0, size().x, size().y};
  const Vec2 low{std::max(clip->x, 0.0F), std::max(clip->y, 0.0F)};
  return {low.x, low.y, std::min(clip->x + clip->width, size().x) - low.x,
          std::min(clip->y + clip->height, size().y) - low.y};
}

void Renderer::draw_text(std::string_view line, Vec2 top_left, float size, Color color) {
  draw_placed_text({line, top_left, size, color});
}

void Renderer::draw_placed_text(const PlacedText& text) {
  if (!set_clip(text.clip)) return;
  typesetter_.draw(in_pixels(text), blending(), {0, 0, size().x * scale_, size().y * scale_});
}

PlacedText Renderer::in_pixels(PlacedText text) const noexcept {
  text.top_left = text.top_left * scale_;
  text.size *= scale_;
  return text;
}

std::vector<LetterPlace> Renderer::letter_places(const PlacedText& text) {
  std::vector<LetterPlace> places = typesetter_.letter_places(in_pixels(text));
  for (LetterPlace& place : places) place = {place.byte, place.from / scale_, place.to / scale_};
  return places;
}

float Renderer::text_width(std::string_view line, float size) {
  return typesetter_.width({.line = line, .size = size * scale_}) / scale_;
}

float Renderer::text_width_in(FontId font, std::string_view line, float size) {
  return typesetter_.width({.line = line, .size = size * scale_, .font = font}) / scale_;
}

Vec2 Renderer::image_size(ImageId image) { return picture(image, Blend::normal).size; }

const Picture& Renderer::picture(ImageId image, Blend blend) {
  const auto found = images_.find(image);
  if (found == images_.end())
    throw Error{"There is no image " + std::to_string(static_cast<int>(image)) + ". Add it to Game::images."};
  if (blend != Blend::multiply) return found->second;
  Picture& multiplying = multiplying_images_[image];
  if (!multiplying.texture) multiplying = read_picture(image, blend);
  return multiplying;
}

Screenshots::Screenshots(const Game& game, const std::filesystem::path& font)
    : surface_(
          check(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(game.size.x),
                                               static_cast<int>(game.size.y), 32, SDL_PIXELFORMAT_RGB888),
                "Game::size is too large")),
      target_(check(SDL_CreateSoftwareRenderer(surface_.get()), "There is no renderer")),
      renderer_(target_.get(), game, font) {}

void Screenshots::save_png(const Simulation& simulation, const std::filesystem::path& file) {
  renderer_.draw(simulation, 1, {0, 0, surface_->w, surface_->h});
  SDL_RenderFlush(target_.get());
  write_png(*surface_, file);
}

}  // namespace takt::host
