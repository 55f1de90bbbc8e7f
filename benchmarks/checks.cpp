// What the search for escaped blocks and the fingerprint cost.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <string>
#include <takt/script.hpp>
#include <takt/simulation.hpp>
#include <vector>

#include "tower/game.hpp"

namespace checks {

template <class Work>
double microseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count();
}

// Half of the blocks are a map's nodes, and half are their strings.
double search_of(int blocks) {
  takt::World world;
  auto& texts = world.make<std::map<int, std::string>>();
  world.spawn([&]() -> takt::Task<> {
    for (int key = 0; key < blocks / 2; ++key) texts[key].assign(30, 'x');
    co_return;
  });
  world.step();
  std::vector<double> times(101);
  for (double& time : times) time = microseconds_of([&] { world.check_heap(); });
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// It gets the triangles, and does nothing with them. A real one takes far longer.
class IdleCanvas final : public takt::Canvas {
 public:
  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  takt::Vec2 image_size(takt::ImageId /*image*/) override { return {64, 64}; }

 private:
  void draw_triangles(std::span<const takt::Vertex> /*vertices*/, std::span<const int> /*indices*/,
                      std::optional<takt::ImageId> /*image*/) override {}
  void draw_text(std::string_view /*line*/, takt::Vec2 /*top_left*/, float /*size*/,
                 takt::Color /*color*/) override {}
};

// As a network game takes them: the world's in each frame, and the picture's four times a second.
void time_fingerprints() {
  const takt::Game game = tower::game(TOWER_FOLDER);
  const takt::Script script = takt::Script::load(TOWER_FOLDER "/walkthrough.txt", game.bindings);
  takt::Simulation simulation{game};
  IdleCanvas canvas;
  double frames = 0;
  double prints = 0;
  for (std::int64_t frame = 1; frame <= script.last_frame(); ++frame) {
    const takt::Input input = script.at(frame);
    frames += microseconds_of([&] {
      simulation.step(input);
      simulation.draw(canvas);
    });
    prints += microseconds_of([&] {
      static_cast<void>(frame % 15 == 0 ? simulation.fingerprint() : simulation.world().fingerprint());
    });
  }
  const auto count = static_cast<double>(script.last_frame());
  std::printf(
      "| a frame of the tower, drawn as far as its triangles | %.1f |\n| its fingerprint | %.1f (%.1f%%) |\n",
      frames / count, prints / count, 100 * prints / frames);
}

}  // namespace checks

int main() {
  std::printf("| | Microseconds |\n|---|---|\n");
  for (const int blocks : {0, 10'000})
    std::printf("| the search for escapes, among %d blocks | %.2f |\n", blocks, checks::search_of(blocks));
  checks::time_fingerprints();
}
