#include "images.hpp"

#include <SDL_image.h>
#include <png.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <utility>

#include "takt/defer.hpp"

namespace takt::host {
namespace {

Surface blank_surface(int width, int height, Uint32 format, const std::string& what) {
  return Surface{check(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format), what)};
}

// SDL_SoftStretch overflows on a side of more than 32,767 pixels.
Surface shrunk(const SDL_Surface& large, int limit, const std::string& what) {
  Surface result =
      blank_surface(std::min(large.w, limit), std::min(large.h, limit), large.format->format, what);
  for (std::int64_t y = 0; y < result->h; ++y) {
    const auto* from = static_cast<const Uint32*>(large.pixels) + y * large.h / result->h * (large.pitch / 4);
    auto* to = static_cast<Uint32*>(result->pixels) + y * (result->pitch / 4);
    for (std::int64_t x = 0; x < result->w; ++x) to[x] = from[x * large.w / result->w];
  }
  return result;
}

// SDL_image 2.6 misreads the transparency of grey and of 16-bit files.
Surface decode_png(const void* bytes, std::size_t size, const std::string& what) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const auto release = defer([&] { png_image_free(&image); });
  if (png_image_begin_read_from_memory(&image, bytes, size) == 0) throw Error{what + ": " + image.message};
  if (std::uint64_t{image.width} * image.height > std::uint64_t{16384} * 16384)
    throw Error{what + ": it has more pixels than 16384 x 16384. Cut it into several."};

  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  Surface surface = blank_surface(static_cast<int>(image.width), static_cast<int>(image.height),
                                  SDL_PIXELFORMAT_RGBA32, what);
  if (png_image_finish_read(&image, nullptr, surface->pixels, surface->pitch, nullptr) == 0)
    throw Error{what + ": " + image.message};
  return surface;
}

Surface decode_image(const std::filesystem::path& file, const std::string& what) {
  const std::u8string utf8 = file.u8string();
  const char* name = reinterpret_cast<const char*>(utf8.c_str());
  std::size_t size = 0;
  const Owner<png_byte, SDL_free> bytes{static_cast<png_byte*>(check(SDL_LoadFile(name, &size), what))};
  if (size >= 8 && png_sig_cmp(bytes.get(), 0, 8) == 0) return decode_png(bytes.get(), size, what);
  const Surface other{check(IMG_Load(name), what)};
  return Surface{check(SDL_ConvertSurfaceFormat(other.get(), SDL_PIXELFORMAT_RGBA32, 0), what)};
}

}  // namespace

int texture_limit(SDL_Renderer* target) {
  SDL_RendererInfo info{};
  check(SDL_GetRendererInfo(target, &info), "There is no renderer");
  const int limit = std::min(info.max_texture_width, info.max_texture_height);
  return limit > 0 ? limit : 32767;  // the software renderer names none, but scales with 16 whole bits
}

Picture upload(SDL_Renderer* target, Surface surface, SDL_ScaleMode mode, const std::string& what) {
  const Vec2 size{static_cast<float>(surface->w), static_cast<float>(surface->h)};
  if (const int limit = texture_limit(target); std::max(surface->w, surface->h) > limit)
    surface = shrunk(*surface, limit, what);
  Texture texture{check(SDL_CreateTextureFromSurface(target, surface.get()), what)};
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture.get(), mode);
  return {std::move(texture), size};
}

Picture load_picture(SDL_Renderer* target, const std::filesystem::path& file) {
  const std::string what = file.string() + ": cannot be loaded as an image";
  Surface surface = decode_image(file, what);
  if (const int limit = texture_limit(target); std::max(surface->w, surface->h) > limit)
    std::cerr << file.string() << ": is shown with less detail, as textures here end at " << limit
              << " pixels.\n";
  return upload(target, std::move(surface), SDL_ScaleModeNearest, what);
}

}  // namespace takt::host
