// Two machines play over UDP, here both on the loopback address. Each takes its player's keys from a mapper.

#include <chrono>
#include <iostream>
#include <optional>
#include <string>
#include <takt/gameplay.hpp>
#include <takt/input_mapper.hpp>
#include <takt/net.hpp>
#include <takt/net/enet.hpp>
#include <takt/simulation.hpp>
#include <thread>

struct Rope {
  int position = 0;
};

struct TugOfWar : takt::Scene<Rope> {
  void enter() override { takt::watch("rope", shared().position); }

  void update() override {
    if (input().seat(0)[takt::Action::confirm].held()) --shared().position;
    if (input().seat(1)[takt::Action::confirm].held()) ++shared().position;
    if (shared().position == -10 || shared().position == 10) finish();
  }
};

takt::net::Handlers handlers_for(takt::InputMapper& mapper) {
  return {.input = [&mapper](std::int64_t /*frame*/) { return mapper.take(); },
          .notice = [](const std::string& news) { std::cout << news << '\n'; }};
}

int main() {
  takt::Game game{.name = "tug of war"};
  game.scenes.add<TugOfWar>("rope");
  takt::InputMapper keys_here{game.bindings};
  takt::InputMapper keys_there{game.bindings};
  keys_there.key(takt::Key::space, true);

  // On the listener's machine. Tell the other player the address and the code.
  const std::string code = takt::net::make_code();
  auto link_here = takt::net::EnetLink::listen({.address = "127.0.0.1:0", .code = code});
  takt::Simulation here{game};
  auto listener = takt::net::Session::listen(link_here, here, handlers_for(keys_here));
  const std::string address = "127.0.0.1:" + std::to_string(link_here.port());

  std::optional<takt::Simulation> there;
  const auto start = [&](std::uint64_t seed) -> takt::Simulation& {
    return there.emplace(game, takt::WorldOptions{.seed = seed});
  };
  // On the joiner's machine.
  auto link_there = takt::net::EnetLink::join({.address = address, .code = code});
  auto joiner = takt::net::Session::join(link_there, start, handlers_for(keys_there));

  using Clock = std::chrono::steady_clock;
  const Clock::time_point give_up = Clock::now() + std::chrono::minutes{1};
  for (auto last = Clock::now(); last < give_up && (!listener.closed() || !joiner.closed());) {
    std::this_thread::sleep_for(
        std::chrono::milliseconds{16});  // a game would draw, and wait for its display
    const takt::Seconds elapsed = Clock::now() - last;
    last = Clock::now();
    listener.update(elapsed);
    joiner.update(elapsed);
  }
  return there && here.shared<Rope>().position == 10 && there->checksum() == here.checksum() ? 0 : 1;
}
