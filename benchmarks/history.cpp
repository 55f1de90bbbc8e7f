#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <takt/history.hpp>
#include <takt/takt.hpp>

// What a history costs and what it gives, by how much of a world changes in a frame. It uses only names of
// the first release, so that the two can be compared.

namespace {

using Cells = takt::vector<std::uint32_t>;

struct Load {
  const char* name;
  std::size_t kilobytes;
  std::size_t budget_in_kilobytes;
  int frames;
  void (*change)(Cells& cells, std::size_t frame);
};

void a_few(Cells& cells, std::size_t frame) { ++cells[(frame * 7919) % cells.size()]; }

void same_percent(Cells& cells, std::size_t /*frame*/) {
  for (std::size_t i = 0; i < cells.size(); i += 101) ++cells[i];
}

void moving_percent(Cells& cells, std::size_t frame) {
  const std::size_t count = cells.size() / 101;
  for (std::size_t i = 0; i < count; ++i) ++cells[(frame % 101 * count) + i];
}

// As bullets do: a position changes, and the rest of each record stays.
void positions(Cells& cells, std::size_t /*frame*/) {
  for (std::size_t i = 0; i + 1 < cells.size(); i += 16) cells[i + 1] += ++cells[i];
}

void everything(Cells& cells, std::size_t /*frame*/) {
  for (std::uint32_t& cell : cells) ++cell;
}

constexpr std::array loads{
    Load{"a few bytes", 400, 1024, 36'000, a_few},
    Load{"a few bytes", 400, 262'144, 36'000, a_few},
    Load{"1%, scattered, in the same places", 400, 10'240, 36'000, same_percent},
    Load{"1%, in new places", 400, 10'240, 36'000, moving_percent},
    Load{"8 bytes of every 64", 400, 10'240, 10'000, positions},
    Load{"all", 400, 10'240, 10'000, everything},
    Load{"all", 4000, 262'144, 2000, everything},
};

double microseconds() { return 1e6 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// Seeking forwards frame by frame makes no keyframe, and runs each frame that has none.
std::int64_t count_keyframes(takt::History<int>& history, std::int64_t& steps) {
  history.seek(0);
  steps = 0;
  while (history.frame() < history.last_frame()) history.seek(history.frame() + 1);
  return 1 + history.last_frame() - steps;
}

void measure(const Load& load) {
  takt::World world;
  Cells& cells = world.make<Cells>(load.kilobytes * 256);
  std::int64_t steps = 0;
  const auto step = [&](const int& /*input*/) {
    ++steps;
    load.change(cells, static_cast<std::size_t>(world.frame()));
    world.step();
  };
  takt::History<int> history{{world, step}, {.memory_budget = load.budget_in_kilobytes * 1024}};

  const double start = microseconds();
  while (history.frame() < load.frames) history.step(0);
  const double stepping = (microseconds() - start) / load.frames;
  const std::size_t memory = history.memory();
  const std::int64_t keyframes = count_keyframes(history, steps);

  std::int64_t most = 0;
  const double rewind_start = microseconds();
  for (int back = 0; back < 600; ++back) {
    steps = 0;
    history.seek(history.frame() - 1);
    most = std::max(most, steps);
  }
  const double rewinding = (microseconds() - rewind_start) / 600;

  std::printf("| %s | %zu KB | %zu KB | %d | %zu KB | %lld | %.1f us | %.0f us | %lld |\n", load.name,
              load.kilobytes, load.budget_in_kilobytes, load.frames, memory / 1024,
              static_cast<long long>(keyframes), stepping, rewinding, static_cast<long long>(most));
}

}  // namespace

int main() {
  std::puts(
      "| Changes in a frame | World | Budget | Frames | Used | Keyframes | A step | A step back | Most "
      "frames run again |");
  std::puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const Load& load : loads) measure(load);
}
