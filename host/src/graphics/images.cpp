#include "graphics/images.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <utility>

#include "takt/detail/base/text.hpp"
#include "takt/log.hpp"

namespace takt::host {
namespace {

// The same size needs no scaler, and is copied.
Surface resized(const void* pixels, SDL_Point size, int pitch, Uint32 format, SDL_Point wanted,
                const std::string& what) {
  Surface result{check(SDL_CreateRGBSurfaceWithFormat(0, wanted.x, wanted.y, 32, format), what)};
  if (size.x == wanted.x && size.y == wanted.y) {
    SDL_ConvertPixels(size.x, size.y, format, pixels, pitch, format, result->pixels, result->pitch);
  } else if (stbir_resize_uint8(static_cast<const Uint8*>(pixels), size.x, size.y, pitch,
                                static_cast<Uint8*>(result->pixels), wanted.x, wanted.y, result->pitch,
                                4) == 0) {
    throw Error{what + ": there is not enough memory."};
  }
  return result;
}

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
  return resized(pixels.get(), size, 4 * size.x, SDL_PIXELFORMAT_RGBA32, size, what);
}

}  // namespace

int texture_limit(SDL_Renderer* target) {
  SDL_RendererInfo info{};
  check(SDL_GetRendererInfo(target, &info), "There is no renderer");
  const int limit = std::min(info.max_texture_width, info.max_texture_height);
  return limit > 0 ? limit : 32767;  // the software renderer names none, but scales with 16 whole bits
}

Picture upload(SDL_Renderer* target, Surface surface, SDL_ScaleMode mode, const std::string& what) {
  const SDL_Point size{surface->w, surface->h};
  if (const int limit = texture_limit(target); std::max(size.x, size.y) > limit)
    surface = resized(surface->pixels, size, surface->pitch, surface->format->format,
                      {std::min(size.x, limit), std::min(size.y, limit)}, what);
  Texture texture{check(SDL_CreateTextureFromSurface(target, surface.get()), what)};
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture.get(), mode);
  return {std::move(texture), {static_cast<float>(size.x), static_cast<float>(size.y)}};
}

Picture load_picture(SDL_Renderer* target, const std::filesystem::path& file) {
  Surface surface = load_image(file, "an image");
  if (const int limit = texture_limit(target); std::max(surface->w, surface->h) > limit)
    detail::log_warning(file.string() + ": is shown with less detail, as textures here end at " +
                        std::to_string(limit) + " pixels.");
  return upload(target, std::move(surface), SDL_ScaleModeNearest, file.string() + ": cannot be shown");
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
