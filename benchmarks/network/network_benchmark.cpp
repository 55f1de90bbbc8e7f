// Two players on a simulated link, against the goals at the end of this file. Time is simulated too, so the
// figures do not depend on the machine. It fails if a goal is missed.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <iomanip>
#include <iostream>
#include <optional>
#include <random>
#include <ranges>
#include <string_view>
#include <takt/gameplay.hpp>
#include <takt/net.hpp>
#include <takt/simulation.hpp>
#include <vector>

namespace network_benchmark {
namespace {

using takt::Seconds;
using takt::net::Conditions;

constexpr Seconds frame_time{1.0 / 60};
constexpr int ticks_per_frame = 16;
constexpr Seconds length{600};
constexpr std::uint64_t short_games = 200;
constexpr double bytes_around_a_packet =
    56;  // a little more than IP, UDP and the seal add: see docs/network-security.md

Conditions link_with(double round_trip, double loss) {
  return {.latency = Seconds{round_trip / 2},
          .jitter = Seconds{0.01},
          .loss = loss,
          .duplication = 0.02,
          .reordering = 0.02};
}

struct Field {
  int ball = 0;
};

struct Tug : takt::Scene<Field> {
  void update() override {
    for (std::size_t seat = 0; seat < 2; ++seat)
      if (input().seat(seat)[takt::Action::right].held()) shared().ball += takt::random(-9, 9);
    if (has_levels && takt::frame() % frames_of_a_level == 0) saves().checkpoint({});
  }

  static constexpr std::int64_t frames_of_a_level = std::int64_t{2} * 60 * 60;
  static inline bool has_levels = false;
};

struct Machine {
  takt::Simulation& start(std::uint64_t seed) {
    takt::Game game{.name = "tug"};
    game.scenes.add<Tug>("tug");
    game.resume = [](takt::Simulation&, const takt::Checkpoint&) {};
    game.start = [this](takt::Simulation& started) {
      takt::World& world = started.world();
      world.watch("ball", started.shared<Field>().ball);
      world.watch("strayed", [this, &world] { return strays_from && world.frame() >= *strays_from; });
    };
    return simulation.emplace(game, takt::WorldOptions{.seed = seed, .memory_limit = 16 << 20});
  }

  // A busy player: one of the four directions changes twelve times a second.
  takt::Input play() {
    if (random() % 5 == 0) hands.seats[0].held ^= 1U << (random() % 4);
    return hands;
  }

  void update(Seconds elapsed) {
    const std::int64_t rollbacks = session->statistics().rollbacks;
    session->update(elapsed);
    if (session->statistics().rollbacks > rollbacks) depths.push_back(session->statistics().rollback_depth);
  }

  [[nodiscard]] std::int64_t frame() const { return simulation ? simulation->world().frame() : 0; }

  std::mt19937_64 random;
  takt::Input hands{};
  std::optional<std::int64_t> strays_from{};
  double clock = 1;
  Seconds next_picture{};
  std::optional<takt::Simulation> simulation{};
  std::optional<takt::net::Session> session{};
  std::vector<int> depths{};
};

struct Match {
  Match(const Conditions& conditions, std::uint64_t seed)
      : network(conditions, seed),
        link(network.join()),
        machines{{{std::mt19937_64{2 * seed}}, {std::mt19937_64{(2 * seed) + 1}}}} {
    auto& [listener, joiner] = machines;
    const takt::net::Options options{.input_delay = 2, .window = 8};
    listener.session =
        takt::net::Session::listen(network.listener(), listener.start(seed),
                                   {.input = [this](auto) { return machines[0].play(); }}, options);
    joiner.session = takt::net::Session::join(
        link, [this](std::uint64_t given) -> takt::Simulation& { return machines[1].start(given); },
        {.input = [this](auto) { return machines[1].play(); }}, options);
    // Two displays are not in phase.
    joiner.next_picture = frame_time * static_cast<double>(joiner.random() % 100) / 100;
  }

  void tick() {
    network.advance(frame_time / ticks_per_frame);
    now += frame_time / ticks_per_frame;
    for (Machine& machine : machines) {
      if (now < machine.next_picture) continue;
      machine.next_picture += frame_time / machine.clock;
      machine.update(frame_time);
    }
  }

  void run(Seconds time) {
    for (const Seconds end = now + time; now < end;) tick();
  }

  /// How long it takes until both machines are `done`, or a minute.
  Seconds run_until(auto done) {
    const Seconds start = now;
    while (!std::ranges::all_of(machines, done) && now - start < Seconds{60}) tick();
    return now - start;
  }

  Seconds join() {
    return run_until([](const Machine& machine) { return machine.frame() > 0; });
  }

  [[nodiscard]] double worst(auto figure) const {
    return std::max<double>(figure(machines[0]), figure(machines[1]));
  }

  takt::net::SimulatedNetwork network;
  takt::net::Link& link;
  std::array<Machine, 2> machines;
  Seconds now{};
};

class Report {
 public:
  void at_most(std::string_view what, double value, double goal) {
    row(what, value, "<=", goal, value <= goal);
  }
  void at_least(std::string_view what, double value, double goal) {
    row(what, value, ">=", goal, value >= goal);
  }
  [[nodiscard]] bool all_met() const { return all_met_; }

 private:
  void row(std::string_view what, double value, std::string_view relation, double goal, bool met) {
    std::cout << "  " << std::left << std::setw(48) << what << std::right << std::setprecision(4)
              << std::setw(9) << value << "   goal " << relation << ' ' << goal
              << (met ? "\n" : "   MISSED\n");
    all_met_ = all_met_ && met;
  }

  bool all_met_ = true;
};

double percent_stalled(const Machine& machine) {
  return 100 * static_cast<double>(machine.session->statistics().stalls) / (length / frame_time);
}

double mean_depth(const Machine& machine) {
  const takt::net::Statistics& statistics = machine.session->statistics();
  return static_cast<double>(statistics.frames_rolled_back) / static_cast<double>(statistics.rollbacks);
}

double depth_at_99th_percentile(const Machine& machine) {
  std::vector<int> depths = machine.depths;
  std::ranges::sort(depths);
  return depths.at(depths.size() * 99 / 100);
}

double packets_a_second(const Machine& machine) {
  return static_cast<double>(machine.session->statistics().packets_sent) / length.count();
}

double bytes_a_second(const Machine& machine) {
  return (static_cast<double>(machine.session->statistics().bytes_sent) / length.count()) +
         (packets_a_second(machine) * bytes_around_a_packet);
}

// Of a game that has not ended, as it would have on a desync.
double frames_a_second(const Match& match) {
  const auto& [listener, joiner] = match.machines;
  if (listener.session->ending() || joiner.session->ending()) return 0;
  return static_cast<double>(
             std::min(listener.session->confirmed_frame(), joiner.session->confirmed_frame())) /
         length.count();
}

void measure_short_games(Report& report) {
  Seconds slowest_join{};
  Seconds slowest_report{};
  for (std::uint64_t seed = 1; seed <= short_games; ++seed) {
    Match match{link_with(0.1, 0.05), seed};
    slowest_join = std::max(slowest_join, match.join());
    Machine& strayer = match.machines[seed % 2];
    strayer.strays_from = 300;
    while (strayer.frame() < 300) match.tick();
    slowest_report = std::max(slowest_report, match.run_until([](const Machine& machine) {
      return machine.session->ending() && machine.session->ending()->divergence;
    }));
  }
  report.at_most("seconds to join, worst of 200 games", slowest_join.count(), 1.5);
  report.at_most("frames to report a desync, worst of 200 games", slowest_report / frame_time, 15);
}

void measure_good_link(Report& report) {
  std::cout << "Round trip 100 ms, 5% loss\n";
  Match match{link_with(0.1, 0.05), 1};
  match.join();
  match.run(length);
  report.at_most("frames stalled, in percent", match.worst(percent_stalled), 0.1);
  report.at_most("depth of a rollback, mean", match.worst(mean_depth), 2);
  report.at_most("depth of a rollback, 99th percentile", match.worst(depth_at_99th_percentile), 4);
  report.at_most("bytes a second on the wire", match.worst(bytes_a_second), 5000);
  report.at_most("packets a second", match.worst(packets_a_second), 65);
  measure_short_games(report);
}

// With the input delay that each machine picks for itself.
struct Company {
  Company(std::size_t seats, std::size_t guests) {
    Machine& first = add();
    first.session =
        takt::net::Session::listen(network.listener(), first.start(1), handlers(), {.players = seats});
    for (std::size_t guest = 0; guest < guests; ++guest) join();
  }

  Machine& add() { return machines.emplace_back(std::mt19937_64{machines.size()}); }
  takt::net::Handlers handlers() {
    return {.input = [&machine = machines.back()](auto) { return machine.play(); }};
  }

  Machine& join() {
    Machine& machine = add();
    const auto start = [&machine](std::uint64_t given) -> takt::Simulation& { return machine.start(given); };
    machine.session = takt::net::Session::join(network.join(), start, handlers());
    return machine;
  }

  void run(Seconds time) {
    for (auto frames = std::lround(time / frame_time); frames > 0; --frames) {
      for (Machine& machine : machines) {
        network.advance(frame_time / static_cast<double>(machines.size()));
        machine.update(frame_time);
      }
    }
  }

  takt::net::SimulatedNetwork network{link_with(0.1, 0.05), 1};
  std::deque<Machine> machines;
};

void measure_company(Report& report) {
  Company four{4, 3};
  four.run(length);
  report.at_most("frames stalled among four, in percent",
                 std::ranges::max(four.machines | std::views::transform(percent_stalled)), 0.1);

  // The worst moment is just before a checkpoint.
  Tug::has_levels = true;
  const auto as_before = takt::defer([] { Tug::has_levels = false; });
  Company three{3, 1};
  three.run(Seconds{1});
  three.machines[0].session->start();
  while (three.machines[0].frame() < (30 * Tug::frames_of_a_level) - 120) three.run(frame_time);
  const Machine& late = three.join();
  Seconds waited{};
  for (; !late.session->started() || late.session->catching_up(); waited += frame_time) three.run(frame_time);
  report.at_most("seconds to join after an hour", waited.count(), 3);
}

void measure_bad_links(Report& report) {
  std::cout << "Round trip 200 ms, 10% loss\n";
  Match poor{link_with(0.2, 0.1), 1};
  poor.join();
  poor.run(length);
  report.at_most("frames stalled, in percent", poor.worst(percent_stalled), 0.2);

  std::cout << "Round trip 300 ms, 20% loss\n";
  Match bad{link_with(0.3, 0.2), 1};
  bad.join();
  bad.run(length);
  report.at_least("frames a second", frames_a_second(bad), 54);
}

void measure_outage(Report& report) {
  std::cout << "Round trip 100 ms, 5% loss, nothing for 2 s, and one clock 1% fast\n";
  const Conditions good = link_with(0.1, 0.05);
  Match match{good, 1};
  match.machines[1].clock = 1.01;
  match.join();
  match.run(length / 2);
  match.network.set_conditions(match.link, {.loss = 1}, {.loss = 1});
  match.run(Seconds{2});
  match.network.set_conditions(match.link, good, good);
  match.run((length / 2) - Seconds{2});

  const auto& [listener, joiner] = match.machines;
  const auto load = [](const Machine& machine) {
    return static_cast<double>(machine.session->statistics().frames_rolled_back);
  };
  report.at_least("frames a second", frames_a_second(match), 59);
  report.at_most("frames apart at the end", static_cast<double>(std::abs(listener.frame() - joiner.frame())),
                 2);
  report.at_most("one player's share of the rollbacks, in percent",
                 100 * match.worst(load) / (load(listener) + load(joiner)), 67);
}

}  // namespace
}  // namespace network_benchmark

int main() {
  using namespace network_benchmark;
  Report report;
  measure_good_link(report);
  measure_company(report);
  measure_bad_links(report);
  measure_outage(report);
  return report.all_met() ? 0 : 1;
}
