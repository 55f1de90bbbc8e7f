#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "takt/canvas.hpp"

namespace takt::detail {

/// A copy of what was drawn, to show once more when the scene that drew it is gone. It lies outside the
/// world.
class LastPicture {
 public:
  /// Forgets the picture. If `keep`, it copies all that is drawn on `canvas` until `stop`.
  void start(Canvas& canvas, bool keep) noexcept;
  static void stop(Canvas& canvas) noexcept { canvas.recorder_ = nullptr; }

  /// False, with nothing drawn, unless it has a picture from just before the canvas's moment.
  bool repeat(Canvas& canvas);

  void add(std::span<const Vertex> vertices, std::span<const int> indices, std::optional<ImageId> image,
           const CanvasState& state);
  void add(const PlacedText& text, Blend blend);

 private:
  struct Batch {
    std::size_t vertices;
    std::size_t indices;
    std::optional<ImageId> image;
    std::optional<Rect> clip;
    Blend blend;
  };
  struct Text {
    std::size_t bytes;
    PlacedText placed;
    Blend blend;
  };

  std::optional<std::int64_t> frame_;
  std::vector<std::variant<Batch, Text>> calls_;  // each takes its data from the next of these three
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;
  std::string letters_;
};

}  // namespace takt::detail
