#include "graphics/images.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#include "takt/detail/base/text.hpp"
#include "takt/log.hpp"

namespace takt::host {
namespace {

Surface load_image(const std::filesystem::path& file, const std::string& role) {
  const std::string what = file.string() + ": cannot be loaded as " + role;
  if (std::error_code cause; !is_regular_file(file, cause) && cause)
    throw Error{what + ": " + cause.message() + "."};
  const std::string text = detail::read_file(file, std::size_t{1} << 30U);
  const auto* bytes = reinterpret_cast<const stbi_uc*>(text.data());
  const auto count = static_cast<int>(text.size());
  SDL_Point size{};
  if (stbi_info_from_memory(bytes, count, &size.x, &size.y, nullptr) != 0 &&
      std::int64_t{size.x} * size.y > std::int64_t{16384} * 16384)
    throw Error{what + ": it has more pixels than 16384 x 16384. Cut it into several."};
  int channels = 0;
  const Resource<stbi_uc, std::free> pixels{
      stbi_load_from_memory(bytes, count, &size.x, &size.y, &channels, 4)};
  if (!pixels) throw Error{what + ": " + stbi_failure_reason() + ". Use PNG, JPEG, BMP, GIF or TGA."};
  Surface surface = blank_surface(size);
  std::memcpy(surface->pixels, pixels.get(), pixels_of(*surface).size_bytes());
  return surface;
}

}  // namespace

Surface blank_surface(SDL_Point size) {
  return Surface{check(SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGBA32),
                       "A picture cannot be made")};
}

Surface scaled(SDL_Surface& surface, SDL_Point size, SDL_ScaleMode mode) {
  Surface result = blank_surface(size);
  if (mode == SDL_ScaleModeNearest) {
    check(SDL_SoftStretch(&surface, nullptr, result.get(), nullptr), "A picture cannot be scaled");
  } else if (stbir_resize_uint8_srgb(static_cast<const Uint8*>(surface.pixels), surface.w, surface.h,
                                     surface.pitch, static_cast<Uint8*>(result->pixels), size.x, size.y,
                                     result->pitch, 4, 3, 0) == 0) {
    throw Error{"A picture cannot be scaled: there is not enough memory."};
  }
  return result;
}

SDL_BlendMode sdl_mode(Blend blend) noexcept {
  if (blend == Blend::normal) return SDL_BLENDMODE_BLEND;
  return blend == Blend::add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_MUL;
}

Color premultiplied(Color color) noexcept {
  const auto part = [&](int level) { return static_cast<Uint8>(level * color.alpha / 255); };
  return {part(color.red), part(color.green), part(color.blue), color.alpha};
}

int texture_limit(SDL_Renderer* target) {
  SDL_RendererInfo info{};
  check(SDL_GetRendererInfo(target, &info), "There is no renderer");
  const int limit = std::min(info.max_texture_width, info.max_texture_height);
  return limit > 0 ? limit : 32767;  // the software renderer names none, but scales with 16 whole bits
}

Picture upload(SDL_Renderer* target, Surface surface, SDL_ScaleMode mode, Blend blend,
               const std::string& what) {
  const SDL_Point size{surface->w, surface->h};
  if (const int limit = texture_limit(target); std::max(size.x, size.y) > limit)
    surface = scaled(*surface, {std::min(size.x, limit), std::min(size.y, limit)}, SDL_ScaleModeLinear);
  if (blend == Blend::multiply)
    for (Color& pixel : pixels_of(*surface)) pixel = premultiplied(pixel);
  Texture texture{check(SDL_CreateTextureFromSurface(target, surface.get()), what)};
  SDL_SetTextureBlendMode(texture.get(), sdl_mode(blend));
  SDL_SetTextureScaleMode(texture.get(), mode);
  return {std::move(texture), {static_cast<float>(size.x), static_cast<float>(size.y)}};
}

Picture load_picture(SDL_Renderer* target, const std::filesystem::path& file, Blend blend,
                     std::optional<Color> key) {
  Surface surface = load_image(file, "an image");
  if (key) std::ranges::replace(pixels_of(*surface), *key, Color{0, 0, 0, 0});
  if (const int limit = texture_limit(target); std::max(surface->w, surface->h) > limit)
    detail::log_warning(file.string() + ": is shown with less detail, as textures here end at " +
                        std::to_string(limit) + " pixels.");
  return upload(target, std::move(surface), SDL_ScaleModeNearest, blend, file.string() + ": cannot be shown");
}

Surface load_icon(const Game& game) { return game.icon.empty() ? nullptr : load_image(game.icon, "an icon"); }

void write_png(SDL_Surface& surface, const std::filesystem::path& file) {
  const Surface rgb{
      check(SDL_ConvertSurfaceFormat(&surface, SDL_PIXELFORMAT_RGB24, 0), "There is no screenshot")};
  std::ofstream out{file, std::ios::binary};
  const auto write = [](void* stream, void* bytes, int count) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(write, &out, rgb->w, rgb->h, 3, rgb->pixels, rgb->pitch) == 0 || !out.flush())
    throw Error{file.string() + ": cannot be written: " + detail::system_cause() + "."};
}

}  // namespace takt::host
