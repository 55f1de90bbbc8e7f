#pragma once

#include <hb-ft.h>

#include <filesystem>
#include <string>

#include "platform/sdl.hpp"

namespace takt::host {

/// One font file, of outlines or bitmaps, in one size at a time.
class Font {
 public:
  struct Image {
    Surface surface{};       ///< RGBA. Null for a space
    SDL_Point offset{};      ///< of its top left corner, from the pen
    bool in_colour = false;  ///< otherwise it is white
  };

  /// A file that cannot be used is an `Error` that names it.
  explicit Font(const std::filesystem::path& file);

  [[nodiscard]] bool has(char32_t letter) const noexcept {
    return FT_Get_Char_Index(face_.get(), letter) != 0;
  }
  [[nodiscard]] bool has_colour() const noexcept { return FT_HAS_COLOR(face_); }

  /// The rest is in this size.
  void set_size(int pixels);
  [[nodiscard]] hb_font_t* for_shaping() const noexcept { return shaping_.get(); }
  [[nodiscard]] float to_pixels(hb_position_t distance) const noexcept {
    return static_cast<float>(distance) * stretch_ / 64;
  }
  [[nodiscard]] float ascent() const noexcept {
    return to_pixels(static_cast<hb_position_t>(face_->size->metrics.ascender));
  }
  [[nodiscard]] Image render(unsigned glyph);

 private:
  std::string bytes_;
  Resource<FT_LibraryRec_, FT_Done_FreeType> library_;
  Resource<FT_FaceRec, FT_Done_Face> face_;
  Resource<hb_font_t, hb_font_destroy> shaping_;
  int pixels_ = 0;
  float stretch_ = 1;  // from the nearest size that a bitmap font has
};

}  // namespace takt::host
