#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/duel.hpp"
#include "takt/net.hpp"

namespace party {

using takt::Seconds;
using Kind = takt::net::Ending::Kind;
using Player = std::function<takt::Input(std::int64_t frame)>;

inline constexpr Seconds tick{1.0 / 60};
inline constexpr takt::net::Conditions rough{Seconds{0.05}, Seconds{0.01}, 0.05, 0.02, 0.02};
inline constexpr takt::net::Conditions dead{.loss = 1};

inline Player holds(takt::Action action, std::int64_t first, std::int64_t last) {
  return [=](std::int64_t frame) {
    takt::Input input;
    input.seats[0].hold(action, frame >= first && frame <= last);
    return input;
  };
}

inline Player walks(int period) {
  return [=](std::int64_t frame) { return holds(takt::Action::right, 0, 0)(frame / period % 2); };
}

struct Machine {
  [[nodiscard]] takt::net::Handlers handlers() {
    if (own_handlers) return own_handlers(*this);
    return {.input = [this](std::int64_t frame) { return player(frame); },
            .play = [this](const takt::Sound& /*sound*/) { ++sounds; },
            .confirmed =
                [this](takt::Simulation& confirmed) {
                  if (checksums.empty()) entered = confirmed.world().frame() - 1;
                  checksums.push_back(confirmed.checksum());
                  EXPECT_EQ(confirmed.world().frame(), entered + std::ssize(checksums));
                  if (on_confirmed) on_confirmed();
                },
            .notice = [this](const std::string& text) { notices += text + '\n'; }};
  }

  takt::net::Session* operator->() { return &*session; }
  [[nodiscard]] duel::State& state() { return simulation->shared<duel::State>(); }
  [[nodiscard]] std::int64_t frame() const { return simulation->world().frame(); }
  [[nodiscard]] std::optional<Kind> ending() const {
    return session->ending() ? std::optional{session->ending()->kind} : std::nullopt;
  }
  [[nodiscard]] std::string message() const { return session->ending() ? session->ending()->detail : ""; }
  [[nodiscard]] takt::NetCode code() const {
    return session->ending() ? session->ending()->code : takt::NetCode::none;
  }

  duel::Local local;
  takt::Game game = duel::game(local);
  Player player = walks(7);
  std::function<void()> on_confirmed;
  std::function<takt::net::Handlers(Machine&)> own_handlers;
  double clock = 1;  ///< how fast it runs
  bool stopped = false;
  Seconds owed{};

  takt::net::Link* link = nullptr;
  std::optional<takt::Simulation> simulation;
  std::optional<takt::net::Session> session;

  std::int64_t entered = 0;
  std::vector<std::uint64_t> checksums;  ///< of the confirmed frames after that one
  std::vector<std::int64_t> faults;
  std::string notices;
  int sounds = 0;
};

/// Machines on a simulated network. The first listens.
struct Party {
  static constexpr std::uint64_t seed = 41;
  static constexpr std::size_t memory_limit = std::size_t{32} << 20U;

  explicit Party(const takt::net::Conditions& conditions = rough, std::uint64_t luck = 1)
      : network(conditions, luck) {}

  Machine& listen(const takt::net::Options& options = {}, const std::function<void(Machine&)>& prepare = {}) {
    Machine& machine = machines.emplace_back();
    if (prepare) prepare(machine);
    machine.simulation.emplace(machine.game, takt::WorldOptions{.seed = seed, .memory_limit = memory_limit});
    machine.session =
        takt::net::Session::listen(network.listener(), *machine.simulation, machine.handlers(), options);
    return machine;
  }

  Machine& join(const takt::net::Options& options = {}, const std::function<void(Machine&)>& prepare = {}) {
    Machine& machine = machines.emplace_back();
    if (prepare) prepare(machine);
    machine.link = &network.join();
    const auto start = [&machine](std::uint64_t given) -> takt::Simulation& {
      return machine.simulation.emplace(machine.game,
                                        takt::WorldOptions{.seed = given, .memory_limit = memory_limit});
    };
    machine.session = takt::net::Session::join(*machine.link, start, machine.handlers(), options);
    return machine;
  }

  void step() {
    network.advance(tick);
    for (Machine& machine : machines) {
      machine.owed += tick * machine.clock;
      if (machine.stopped) continue;
      try {
        machine->update(std::exchange(machine.owed, {}));
      } catch (const takt::Fault&) {
        machine.faults.push_back(machine->confirmed_frame());
      }
    }
  }

  void run(double seconds) {
    for (int left = static_cast<int>(seconds * 60); left > 0; --left) step();
  }

  /// Gives the seconds that it took. More than `limit` fails the test.
  double run_until(const std::function<bool()>& done, double limit = 60) {
    int ticks = 0;
    for (; !done() && ticks < limit * 60; ++ticks) step();
    EXPECT_TRUE(done()) << "after " << limit << " seconds";
    return ticks / 60.0;
  }

  void run_to_end(double limit = 60) {
    run_until(
        [&] {
          return std::ranges::all_of(machines, [](Machine& each) { return each.stopped || each->closed(); });
        },
        limit);
  }

  /// Every machine's confirmed frames are those of a game that never guessed.
  void expect_offline_result() {
    const takt::Replay replay = machines.front()->recording();
    duel::Local local{.film_fetches = machines.front().local.film_fetches};
    takt::Simulation offline{duel::game(local), {.seed = seed, .memory_limit = memory_limit}};
    offline.world().on_fault([](const takt::Fault& /*fault*/) {});
    if (replay.header.start) offline.resume(*replay.header.start);
    std::vector<std::uint64_t> truth(static_cast<std::size_t>(replay.inputs.first_frame()));
    for (std::int64_t frame = replay.inputs.first_frame() + 1; frame <= replay.inputs.last_frame(); ++frame) {
      offline.step(replay.inputs.input(frame), replay.inputs.deliveries(frame));
      truth.push_back(offline.checksum());
    }
    for (Machine& machine : machines) {
      const auto since =
          std::span{truth}.subspan(std::min(truth.size(), static_cast<std::size_t>(machine.entered)));
      const std::size_t both = std::min(since.size(), machine.checksums.size());
      EXPECT_TRUE(std::ranges::equal(since.first(both), std::span{machine.checksums}.first(both)));
      EXPECT_NE(machine.ending(), Kind::desync) << machine.message();
    }
  }

  void expect_all_finished_on(std::int64_t frame) {
    for (Machine& machine : machines) {
      if (machine.stopped) continue;
      EXPECT_EQ(machine.ending(), Kind::finished) << machine.message();
      EXPECT_EQ(machine.frame(), frame);
      EXPECT_EQ(machine.simulation->checksum(), machines.front().simulation->checksum());
      EXPECT_TRUE(machine.entered != machines.front().entered ||
                  machine->recording() == machines.front()->recording());
    }
    expect_offline_result();
  }

  takt::net::SimulatedNetwork network;
  std::deque<Machine> machines;
};

}  // namespace party
