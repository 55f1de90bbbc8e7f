#pragma once

#include <string>
#include <vector>

#include "takt/canvas.hpp"

/// A canvas that keeps what it is given.
class RecordingCanvas final : public takt::Canvas {
 public:
  struct Text {
    std::string line;
    takt::Vec2 top_left;
  };

  std::vector<takt::Vertex> corners;  ///< three to a triangle
  std::vector<Text> texts;

  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  takt::Vec2 image_size(takt::ImageId /*image*/) override { return {64, 32}; }

 private:
  void draw_triangles(std::span<const takt::Vertex> vertices, std::span<const int> indices,
                      std::optional<takt::ImageId> /*image*/) override {
    for (const int index : indices) corners.push_back(vertices[static_cast<std::size_t>(index)]);
  }
  void draw_text(std::string_view line, takt::Vec2 top_left, float /*size*/, takt::Color /*color*/) override {
    texts.push_back({std::string{line}, top_left});
  }
};
