// What a frame of a large world costs in a network game, beside the same frame played alone. With an argument
// it runs only that: busy, sleeping or guards.

#include <cstdio>
#include <string_view>

#include "large_worlds.hpp"

namespace rollback_cost {
namespace {

void compare(const char* name, const takt::Game& game, unsigned changes) {
  constexpr int frames = 3600;
  const double plain = alone(game, changes, frames).mean();
  for (const bool visits : {false, true}) {
    Times times = together(game, changes, frames, visits);
    std::printf("| %s | %.3g | %.0f | %.3g | %.0f | %.0f |\n",
                visits ? "the same, with `confirmed` in each frame" : name, plain, times.mean(),
                times.mean() / plain, times.at(0.99), times.at(1));
  }
}

}  // namespace
}  // namespace rollback_cost

int main(int argc, char** argv) {
  using namespace rollback_cost;
  const auto wanted = [&](std::string_view name) { return argc < 2 || argv[1] == name; };
  std::puts(
      "| Microseconds a frame | Alone | Together | Ratio | 99th percentile | Worst "
      "|\n|---|--:|--:|--:|--:|--:|");
  if (wanted("busy")) compare("5,000 actors that all run", game_of<Busy>(5000), 5);
  if (wanted("sleeping")) compare("10,000 tasks that mostly sleep", game_of<Sleeping>(10'000), 12);
  if (wanted("guards")) std::printf("\n%d guards hold 60 frames a second.\n", most_guards());
}
