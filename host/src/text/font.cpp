#include "text/font.hpp"

#include <freetype/ftbitmap.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "graphics/images.hpp"
#include "takt/defer.hpp"
#include "takt/detail/base/text.hpp"

namespace takt::host {
namespace {

Surface from_colours(const FT_Bitmap& bitmap) {
  Surface surface = blank_surface({static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
  for (std::ptrdiff_t row = 0; row < surface->h; ++row) {
    const unsigned char* from = bitmap.buffer + (row * bitmap.pitch);  // blue first, and times the opacity
    for (Color& pixel :
         pixels_of(*surface).subspan(static_cast<std::size_t>(row) * bitmap.width, bitmap.width)) {
      const auto plain = [&](int level) {
        return static_cast<Uint8>(std::min(255, level * 255 / std::max<int>(from[3], 1)));
      };
      pixel = {plain(from[2]), plain(from[1]), plain(from[0]), from[3]};
      from += 4;
    }
  }
  return surface;
}

Surface from_shades(FT_Library library, const FT_Bitmap& packed) {
  FT_Bitmap bitmap{};
  const auto done = defer([&] { FT_Bitmap_Done(library, &bitmap); });
  if (FT_Bitmap_Convert(library, &packed, &bitmap, 1) != 0) return nullptr;
  Surface surface = blank_surface({static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
  for (const unsigned char* shade = bitmap.buffer; Color & pixel : pixels_of(*surface))
    pixel = {.alpha = static_cast<Uint8>(*shade++ * 255 / std::max(bitmap.num_grays - 1, 1))};
  return surface;
}

}  // namespace

Font::Font(const std::filesystem::path& file) {
  const std::string what = file.string() + ": cannot be loaded as a font: ";
  if (std::error_code cause; !is_regular_file(file, cause) && cause)
    throw Error{what + cause.message() + "."};
  bytes_ = detail::read_file(file, std::size_t{256} << 20U);
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw Error{what + "there is not enough memory."};
  library_.reset(library);
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                         static_cast<FT_Long>(bytes_.size()), 0, &face) != 0)
    throw Error{what + "it is damaged, or no TrueType, OpenType, BDF or PCF file."};
  face_.reset(face);
  if (!face->charmap && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
  if (!FT_IS_SCALABLE(face) && face->num_fixed_sizes == 0) throw Error{what + "it has no letters."};
}

void Font::set_size(int pixels) {
  if (std::exchange(pixels_, pixels) == pixels) return;
  if (FT_IS_SCALABLE(face_)) {
    FT_Set_Pixel_Sizes(face_.get(), 0, static_cast<FT_UInt>(pixels));
  } else {
    const std::span sizes{face_->available_sizes, static_cast<std::size_t>(face_->num_fixed_sizes)};
    const auto nearest = std::ranges::min_element(
        sizes, {}, [&](const FT_Bitmap_Size& size) { return std::abs((size.y_ppem / 64) - pixels); });
    FT_Select_Size(face_.get(), static_cast<FT_Int>(nearest - sizes.begin()));
    stretch_ = static_cast<float>(pixels * 64) / static_cast<float>(std::max<FT_Pos>(nearest->y_ppem, 64));
  }
  if (!shaping_) shaping_.reset(hb_ft_font_create_referenced(face_.get()));
  hb_ft_font_set_load_flags(shaping_.get(), FT_LOAD_COLOR);
  hb_ft_font_changed(shaping_.get());
}

Font::Image Font::render(unsigned glyph) {
  if (FT_Load_Glyph(face_.get(), glyph, FT_LOAD_COLOR | FT_LOAD_RENDER) != 0) return {};
  const FT_GlyphSlotRec& slot = *face_->glyph;
  if (slot.bitmap.width == 0 || slot.bitmap.rows == 0) return {};
  const auto stretched = [&](int pixels) {
    return static_cast<int>(std::lround(static_cast<float>(pixels) * stretch_));
  };
  const bool in_colour = slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
  Surface surface = in_colour ? from_colours(slot.bitmap) : from_shades(library_.get(), slot.bitmap);
  if (surface && stretch_ != 1) {
    const SDL_Point size{std::max(stretched(surface->w), 1), std::max(stretched(surface->h), 1)};
    surface = scaled(*surface, size, in_colour || stretch_ < 1 ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  }
  return {std::move(surface), {stretched(slot.bitmap_left), -stretched(slot.bitmap_top)}, in_colour};
}

}  // namespace takt::host
