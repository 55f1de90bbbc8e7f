#include "renderer.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <system_error>

namespace takt::host {

static_assert(sizeof(Vertex) == sizeof(SDL_Vertex) &&
              offsetof(Vertex, color) == offsetof(SDL_Vertex, color) &&
              offsetof(Vertex, uv) == offsetof(SDL_Vertex, tex_coord));

Renderer::Renderer(SDL_Renderer* target, const Game& game, std::filesystem::path font_file)
    : target_(target), font_file_(font_file.empty() ? TAKT_FONT : std::move(font_file)) {
  font(pixels_for(TextStyle{}.size));
  for (const auto& [id, file] : game.images) {
    const std::string what = file.string() + ": cannot be loaded as an image";
    const Surface surface{check(IMG_Load(file.string().c_str()), what)};
    images_.emplace(id, upload(surface, SDL_ScaleModeNearest, what));
  }
}

void Renderer::draw(const Simulation& simulation, float blend, SDL_Rect area) {
  const Vec2 output{static_cast<float>(std::max(area.w, 1)), static_cast<float>(std::max(area.h, 1))};
  const Vec2 wanted = simulation.game().size;
  scale_ = std::min(output.x / wanted.x, output.y / wanted.y);
  corner_ = Vec2{static_cast<float>(area.x), static_cast<float>(area.y)} + (output - wanted * scale_) / 2;

  SDL_SetRenderDrawBlendMode(target_, SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(target_, 0, 0, 0, 255);
  SDL_RenderClear(target_);
  const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
  const SDL_Rect viewport{whole(corner_.x), whole(corner_.y), whole(wanted.x * scale_),
                          whole(wanted.y * scale_)};
  SDL_RenderSetViewport(target_, &viewport);
  SDL_RenderSetScale(target_, scale_, scale_);
  simulation.draw(*this, blend);
  SDL_RenderSetScale(target_, 1, 1);
  SDL_RenderSetViewport(target_, nullptr);

  std::erase_if(lines_, [](const auto& line) { return !line.second.used; });
  for (auto& line : lines_) line.second.used = false;
}

void Renderer::draw_triangles(std::span<const Vertex> vertices, std::span<const int> indices,
                              std::optional<ImageId> image) {
  if (indices.empty()) return;
  check(
      SDL_RenderGeometry(target_, image ? picture(*image).texture.get() : nullptr,
                         reinterpret_cast<const SDL_Vertex*>(vertices.data()),
                         static_cast<int>(vertices.size()), indices.data(), static_cast<int>(indices.size())),
      "Bad triangles");
}

// Each line is set at the size that it has on the screen, so that it stays sharp, and kept while it is shown.
void Renderer::draw_text(std::string_view line, Vec2 top_left, float size, Color color) {
  const std::pair key{pixels_for(size), std::string{line}};
  auto found = lines_.find(key);
  if (found == lines_.end()) {
    if (text_width(line, size) <= 0) return;
    const std::string what = "A line of text cannot be drawn";
    const Surface surface{
        check(TTF_RenderUTF8_Blended(font(key.first), key.second.c_str(), {255, 255, 255, 255}), what)};
    found = lines_.emplace(key, upload(surface, SDL_ScaleModeLinear, what)).first;
  }
  Picture& text = found->second;
  text.used = true;
  SDL_SetTextureColorMod(text.texture.get(), color.red, color.green, color.blue);
  SDL_SetTextureAlphaMod(text.texture.get(), color.alpha);
  const auto on_pixel = [&](float place) { return std::round(place * scale_) / scale_; };
  const SDL_FRect area{on_pixel(top_left.x), on_pixel(top_left.y), text.size.x / scale_,
                       text.size.y / scale_};
  SDL_RenderCopyF(target_, text.texture.get(), nullptr, &area);
}

float Renderer::text_width(std::string_view line, float size) {
  int width = 0;
  check(TTF_SizeUTF8(font(pixels_for(size)), std::string{line}.c_str(), &width, nullptr), "Bad text");
  return static_cast<float>(width) / scale_;
}

Vec2 Renderer::image_size(ImageId image) { return picture(image).size; }

Renderer::Picture Renderer::upload(const Surface& surface, SDL_ScaleMode mode,
                                   const std::string& what) const {
  Texture texture{check(SDL_CreateTextureFromSurface(target_, surface.get()), what)};
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture.get(), mode);
  return {std::move(texture), {static_cast<float>(surface->w), static_cast<float>(surface->h)}};
}

const Renderer::Picture& Renderer::picture(ImageId image) const {
  const auto found = images_.find(image);
  if (found == images_.end())
    throw Error{"There is no image " + std::to_string(static_cast<int>(image)) + ". Add it to Game::images."};
  return found->second;
}

int Renderer::pixels_for(float size) const noexcept {
  return size * scale_ > 1 ? static_cast<int>(std::lround(std::min(size * scale_, 1000.0F))) : 1;
}

TTF_Font* Renderer::font(int pixels) {
  // Each size holds the file open, and resizing the window or a pulsing title asks for ever new ones.
  if (fonts_.size() >= 64 && !fonts_.contains(pixels)) fonts_.clear();
  auto& sized = fonts_[pixels];
  if (!sized)
    sized.reset(check(TTF_OpenFont(font_file_.string().c_str(), pixels),
                      font_file_.string() + ": cannot be loaded as a font"));
  return sized.get();
}

Camera::Camera(const Game& game, const std::filesystem::path& font)
    : surface_(
          check(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(game.size.x),
                                               static_cast<int>(game.size.y), 32, SDL_PIXELFORMAT_RGB888),
                "Game::size is too large")),
      target_(check(SDL_CreateSoftwareRenderer(surface_.get()), "There is no renderer")),
      renderer_(target_.get(), game, font) {}

void Camera::save_png(const Simulation& simulation, const std::filesystem::path& file) {
  renderer_.draw(simulation, 1, {0, 0, surface_->w, surface_->h});
  SDL_RenderFlush(target_.get());
  // Encoded in memory, because SDL_image does not notice a full disk.
  std::string png(
      static_cast<std::size_t>(surface_->pitch + 1) * static_cast<std::size_t>(surface_->h) * 2 + 4096, '\0');
  const Owner<SDL_RWops, SDL_RWclose> memory{SDL_RWFromMem(png.data(), static_cast<int>(png.size()))};
  check(IMG_SavePNG_RW(surface_.get(), memory.get(), 0), "The screenshot cannot be encoded");
  if (!std::ofstream{file, std::ios::binary}.write(png.data(), SDL_RWtell(memory.get())).flush())
    throw Error{file.string() + ": cannot be written: " + std::generic_category().message(errno) + "."};
}

}  // namespace takt::host
