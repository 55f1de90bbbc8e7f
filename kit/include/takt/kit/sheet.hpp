#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takt/canvas.hpp"
#include "takt/time.hpp"

namespace takt::kit {

/// A sprite sheet from Aseprite, as `Files::sheet` reads it. Places are in pixels, from the top left of a
/// frame as it was before it was trimmed.
struct Sheet {
  struct Frame {
    Rect source{};  ///< in the image
    Vec2 corner{};  ///< where that part lies in the whole frame
    Vec2 size{};    ///< of the whole frame
    int milliseconds = 100;
  };

  struct Tag {
    enum class Direction : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

    std::string name{};
    std::size_t first = 0, last = 0;
    Direction direction = Direction::forward;
    /// How often `Sprite::play` goes through it, where each way of a ping-pong counts. With 0, once there and
    /// back.
    int repeats = 0;
  };

  struct Slice {
    /// It counts from its frame up to the next key's.
    struct Key {
      std::size_t frame = 0;
      Rect bounds{};
      std::optional<Rect> center{};  ///< of nine parts, within `bounds`
      std::optional<Vec2> pivot{};   ///< within `bounds`
    };

    std::string name{};
    std::vector<Key> keys{};
  };

  /// An unknown name is an `Error`, which lists the names.
  [[nodiscard]] const Tag& tag(std::string_view name) const;
  /// The same. It gives nothing for a frame that does not have the slice.
  [[nodiscard]] std::optional<Slice::Key> slice(std::string_view name, std::size_t frame) const;

  /// Of one `Sprite::play`.
  [[nodiscard]] Seconds length_of(const Tag& tag) const;
  /// If it does not loop, it stays on its last frame.
  [[nodiscard]] std::size_t frame_at(const Tag& tag, Seconds time, bool loops) const;

  /// Draws a frame with its middle at `center`, whatever `style.source` is.
  void draw(Canvas& canvas, std::size_t frame, Vec2 center, SpriteStyle style = {}) const;

  std::string file{};
  ImageId image{};
  std::vector<Frame> frames{};
  std::vector<Tag> tags{};
  std::vector<Slice> slices{};
};

}  // namespace takt::kit
