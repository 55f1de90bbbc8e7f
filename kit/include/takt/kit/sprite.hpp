#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "takt/kit/sheet.hpp"
#include "takt/scope.hpp"
#include "takt/task.hpp"

namespace takt::kit {

/// An animated figure. Make it in the world, as a member or a local: it runs by the clock of the current
/// scope, and so pauses and rewinds with that.
class Sprite {
 public:
  /// The sheet must outlive it. It shows the first frame until it is given a tag.
  explicit Sprite(const Sheet& sheet);
  explicit Sprite(Sheet&& sheet) = delete;

  /// Repeats a tag whenever nothing is played. To name the same tag again does not restart it, so call this
  /// in each frame if you like.
  void loop(std::string_view tag);
  /// Shows a tag once, and ends with it. Then the loop shows again or, with none, the tag's last frame stays.
  /// It ends early if another `play` takes over.
  [[nodiscard]] Task<> play(std::string_view tag);

  [[nodiscard]] std::size_t frame() const;
  /// Where that slice of the present frame is, if the sprite is drawn at `center`: a hit box, say.
  [[nodiscard]] std::optional<Rect> slice(std::string_view name, Vec2 center) const;
  void draw(Canvas& canvas, Vec2 center, Color tint = {}) const;

  bool mirrored = false;  ///< left to right, for `draw` and `slice`

 private:
  struct Showing {
    const Sheet::Tag* tag = nullptr;
    Seconds since{};
  };

  Task<> keep_time();
  Task<> play_once(const Sheet::Tag& tag);

  const Sheet* sheet_;
  Seconds now_{};
  Showing looped_;
  Showing played_;
  std::uint32_t plays_ = 0;
  bool playing_ = false;
  Scope clock_;
  TaskHandle keeper_;  // of `keep_time`
};

}  // namespace takt::kit
