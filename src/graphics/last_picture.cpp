#include "takt/detail/graphics/last_picture.hpp"

#include <string_view>

namespace takt::detail {

void LastPicture::start(Canvas& canvas, bool keep) noexcept {
  calls_.clear();
  vertices_.clear();
  indices_.clear();
  letters_.clear();
  frame_ = keep ? std::optional{canvas.moment().frame} : std::nullopt;
  canvas.recorder_ = keep ? this : nullptr;
}

bool LastPicture::repeat(Canvas& canvas) {
  // A slow display runs several steps between pictures. More than this is a jump, to where the picture is
  // wrong.
  constexpr std::int64_t most_steps = 8;
  const std::int64_t now = canvas.moment().frame;
  if (!frame_ || now < *frame_ || now > *frame_ + most_steps) return false;

  std::span<const Vertex> vertices = vertices_;
  std::span<const int> indices = indices_;
  std::string_view letters = letters_;
  for (auto& call : calls_) {
    if (const Batch* batch = std::get_if<Batch>(&call)) {
      const auto mode = canvas.blend(batch->blend);
      canvas.emit_triangles(vertices.first(batch->vertices), indices.first(batch->indices), batch->image,
                            batch->clip);
      vertices = vertices.subspan(batch->vertices);
      indices = indices.subspan(batch->indices);
    } else if (Text* text = std::get_if<Text>(&call)) {
      text->placed.line = letters.substr(0, text->bytes);
      letters.remove_prefix(text->bytes);
      const auto mode = canvas.blend(text->blend);
      canvas.draw_placed_text(text->placed);
    }
  }
  return true;
}

void LastPicture::add(std::span<const Vertex> vertices, std::span<const int> indices,
                      std::optional<ImageId> image, const CanvasState& state) {
  vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
  indices_.insert(indices_.end(), indices.begin(), indices.end());
  calls_.emplace_back(Batch{vertices.size(), indices.size(), image, state.clip, state.blend});
}

void LastPicture::add(const PlacedText& text, Blend blend) {
  letters_ += text.line;
  calls_.emplace_back(Text{text.line.size(), text, blend});
}

}  // namespace takt::detail
