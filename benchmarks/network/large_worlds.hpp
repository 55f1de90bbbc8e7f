#pragma once

// Large worlds, played alone or by two players on a simulated link of 100 ms and 5% loss.

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <takt/gameplay.hpp>
#include <takt/net.hpp>
#include <vector>

#include "../guards.hpp"

namespace rollback_cost {

using takt::Seconds;
using takt::Task;
using Clock = std::chrono::steady_clock;

inline constexpr Seconds frame_time{1.0 / 60};
inline constexpr int settling_frames = 600;

struct Size {
  int count = 0;
  int steered = 0;
};

struct Steered : takt::Scene<Size> {
  void update() override {
    for (std::size_t seat = 0; seat < 2; ++seat)
      if (input().seat(seat)[takt::Action::right].held()) ++shared().steered;
  }
};

struct Runner {
  Task<> move() {
    for (;; co_await takt::next_frame()) position += seat.movement();
  }
  Task<> run() {
    for (;;) co_await takt::any(takt::wait_frames(takt::random(20, 59)), move());
  }

  takt::Seat& seat;
  takt::Vec2 position{};
};

struct Busy : Steered {
  void enter() override {
    for (int index = 0; index < shared().count; ++index)
      runners.add(input().seat(static_cast<std::size_t>(index % 2)));
  }

  takt::Actors<Runner> runners;
};

struct Sleeping : Steered {
  static Task<> doze(int& wakes, int frames) {
    for (;; ++wakes) co_await takt::wait_frames(frames);
  }
  void enter() override {
    for (int index = 0; index < shared().count; ++index)
      scope().spawn(doze, wakes, 60 + (index * 7919 % 541));
  }

  int wakes = 0;
};

struct Guarded : Steered {
  void enter() override {
    all.reserve(static_cast<std::size_t>(shared().count));
    takt::Pulse* alarm = nullptr;
    for (int index = 0; index < shared().count; ++index) {
      if (index % guards::squad_size == 0) alarm = &scope().make<takt::Pulse>();
      scope().spawn(guards::serve, all.emplace_back(index), *alarm, deaths);
    }
  }

  takt::vector<guards::Guard> all;
  takt::Sum<int> deaths;
};

template <class Scene>
takt::Game game_of(int count) {
  takt::Game game{.name = "large"};
  game.scenes.add<Scene>("large");
  game.start = [count](takt::Simulation& started) {
    started.shared<Size>().count = count;
    started.world().watch("steered", started.shared<Size>().steered);
  };
  return game;
}

struct Player {
  takt::Input play() {
    if (random() % 60 < changes_a_second) hands.seats[0].held ^= 1U << (random() % 4);
    return hands;
  }

  unsigned changes_a_second;
  std::mt19937 random;
  takt::Input hands{};
};

/// Of frames, in microseconds.
struct Times {
  void add(int frame, const std::function<void()>& work) {
    const Clock::time_point start = Clock::now();
    work();
    if (frame >= settling_frames) all.push_back(1e6 * Seconds{Clock::now() - start}.count());
  }
  [[nodiscard]] double mean() const {
    return std::reduce(all.begin(), all.end()) / static_cast<double>(all.size());
  }
  [[nodiscard]] double at(double share) {
    std::ranges::sort(all);
    return all[static_cast<std::size_t>(share * static_cast<double>(all.size() - 1))];
  }

  std::vector<double> all;
};

constexpr takt::WorldOptions world_options(std::uint64_t seed) {
  return {.seed = seed, .memory_limit = 256 << 20};
}

inline Times alone(const takt::Game& game, unsigned changes, int frames) {
  takt::Simulation simulation{game, world_options(1)};
  std::array players{Player{changes, std::mt19937{1}}, Player{changes, std::mt19937{2}}};
  Times times;
  for (int frame = 0; frame < settling_frames + frames; ++frame) {
    const takt::Input input{{players[0].play().seats[0], players[1].play().seats[0]}};
    times.add(frame, [&] { simulation.step(input); });
  }
  return times;
}

// A `confirmed` handler that is called in every frame has each frame copied and restored.
inline Times together(const takt::Game& game, unsigned changes, int frames, bool visits = false) {
  takt::net::SimulatedNetwork network{{.latency = Seconds{0.05}, .jitter = Seconds{0.01}, .loss = 0.05}, 1};
  std::array players{Player{changes, std::mt19937{1}}, Player{changes, std::mt19937{2}}};
  const auto handlers = [&](Player& player) {
    takt::net::Handlers made{.input = [&player](auto) { return player.play(); }};
    if (visits) made.confirmed = [](takt::Simulation&) {};
    return made;
  };
  const takt::net::Options options{.input_delay = 2, .window = 8};
  takt::Simulation first{game, world_options(1)};
  std::optional<takt::Simulation> second;
  const auto start = [&](std::uint64_t seed) -> takt::Simulation& {
    return second.emplace(game, world_options(seed));
  };
  std::array sessions{takt::net::Session::listen(network.listener(), first, handlers(players[0]), options),
                      takt::net::Session::join(network.join(), start, handlers(players[1]), options)};
  Times times;
  for (int frame = 0; frame < settling_frames + frames; ++frame) {
    for (takt::net::Session& session : sessions) {
      network.advance(frame_time / 2);
      times.add(frame, [&] { session.update(frame_time); });
    }
  }
  if (sessions[1].confirmed_frame() < settling_frames + frames - 60)
    throw takt::Error{"The game has not kept up."};
  return times;
}

// To within a tenth. One frame in a thousand may be late, as the machine has hitches of its own.
inline int most_guards() {
  const auto holds = [](int count) {
    return together(game_of<Guarded>(count), 12, 1000).at(0.999) <= 1e6 * frame_time.count();
  };
  int low = 4000;
  int high = 2 * low;
  for (; holds(high); high *= 2) low = high;
  while (high - low > low / 10) {
    const int middle = (low + high) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

}  // namespace rollback_cost
