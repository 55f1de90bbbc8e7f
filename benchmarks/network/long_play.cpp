// What hours of play cost in memory, with a stick that moves in every frame: the table of
// docs/performance.md.

#include <malloc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>
#include <takt/net.hpp>
#include <takt/scene.hpp>
#include <takt/session.hpp>
#include <takt/simulation.hpp>

namespace long_play_benchmark {
namespace {

constexpr std::int64_t minute = 3600;
constexpr std::int64_t hour = 60 * minute;

struct Walk : takt::Scene<> {
  void enter() override { takt::watch("x", x); }
  void update() override {
    x += input().axis(takt::Axis::left_x);
    if (takt::frame() % minute == 0) saves().checkpoint({});
  }
  float x = 0;
};

takt::Game game() {
  takt::Game walk{.name = "walk", .resume = [](takt::Simulation&, const takt::Checkpoint&) {}};
  walk.scenes.add<Walk>("walk");
  return walk;
}

takt::Input circling(std::int64_t frame) {
  const double angle = static_cast<double>(frame) / 20;
  const auto axis = [](double value) { return static_cast<std::int16_t>(value * 30'000); };
  return {{takt::SeatInput{.axes{axis(std::cos(angle)), axis(std::sin(angle))}}}};
}

/// The bytes that go back to the allocator when `object` is destroyed.
double memory_of(auto& object) {
  const auto used = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double before = used();
  object.reset();
  return before - used();
}

double on_disk(const takt::Replay& replay) {
  std::ostringstream file;
  replay.write(file);
  return static_cast<double>(file.view().size());
}

void print(std::string_view what, int hours, double memory, double disk) {
  std::cout << "| " << what << " | " << hours << " | " << memory / 1e6 << " MB | " << memory / disk << " |\n";
}

double microseconds_for_a_step_back(takt::Session& session) {
  constexpr int steps = 600;
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) session.seek(session.frame() - 1);
  return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count() / steps;
}

/// Returns the time of a step back.
double alone(int hours) {
  takt::Replay whole{{"walk"}};
  for (std::int64_t frame = 0; frame < hours * hour; ++frame) whole.inputs.push(circling(frame));
  double step_back = 0;
  for (const bool rewind : {false, true}) {
    takt::Simulation simulation{game()};
    std::optional<takt::Session> session{std::in_place, simulation, takt::SessionOptions{.rewind = rewind}};
    while (session->frame() < hours * hour) session->step(circling(session->frame()));
    if (rewind) step_back = microseconds_for_a_step_back(*session);
    print(rewind ? "alone, with rewind" : "alone, no rewind", hours, memory_of(session), on_disk(whole));
  }
  return step_back;
}

void four_machines(int hours) {
  takt::net::SimulatedNetwork network{{.latency = takt::Seconds{0.02}}, 1};
  std::array<std::optional<takt::Simulation>, 4> simulations;
  std::array<std::optional<takt::net::Session>, 4> sessions;
  const takt::net::Handlers handlers{.input = circling};
  sessions[0] = takt::net::Session::listen(network.listener(), simulations[0].emplace(game()), handlers,
                                           {.players = 4});
  for (std::size_t guest = 1; guest < 4; ++guest) {
    const auto start = [&, guest](std::uint64_t seed) -> takt::Simulation& {
      return simulations[guest].emplace(game(), takt::WorldOptions{.seed = seed});
    };
    sessions[guest] = takt::net::Session::join(network.join(), start, handlers);
  }
  takt::Replay whole{{"walk"}};
  for (std::int64_t frame = 0; frame < hours * hour; ++frame) {
    takt::Input all = circling(frame);
    std::ranges::fill(all.seats, all.seats[0]);
    whole.inputs.push(all);
    network.advance(takt::Seconds{1.0 / 60});
    for (auto& session : sessions) session->update(takt::Seconds{1.0 / 60});
  }
  print("a joiner among four", hours, memory_of(sessions[1]), on_disk(whole));
  print("the listener of four", hours, memory_of(sessions[0]), on_disk(whole));
}

}  // namespace
}  // namespace long_play_benchmark

int main() {
  using namespace long_play_benchmark;
  std::cout << std::fixed << std::setprecision(2)
            << "| Session | Hours | Memory | To its replay file |\n|---|--:|--:|--:|\n";
  const double early = alone(1);
  const double late = alone(5);
  for (const int hours : {1, 2}) four_machines(hours);
  std::cout << "\nA step back takes " << early << " us after one hour, and " << late << " us after five.\n";
}
