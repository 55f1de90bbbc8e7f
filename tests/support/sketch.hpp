#pragma once

#include <map>
#include <string>
#include <vector>

#include "takt/canvas.hpp"

/// Keeps the quads and the lines that are drawn. Its images have 64 by 64 pixels.
struct Sketch final : takt::Canvas {
  Sketch() { set_size({960, 540}); }

  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  takt::Vec2 image_size(takt::ImageId /*image*/) override { return {64, 64}; }
  void draw_triangles(std::span<const takt::Vertex> vertices, std::span<const int> /*indices*/,
                      std::optional<takt::ImageId> image) override {
    if (image) quads.emplace_back(vertices.begin(), vertices.end());
  }
  void draw_text(std::string_view line, takt::Vec2 top_left, float /*size*/, takt::Color /*color*/) override {
    lines.emplace(line, top_left);
  }

  std::vector<std::vector<takt::Vertex>> quads;
  std::map<std::string, takt::Vec2, std::less<>> lines;
};
