// A race for two over a bad link. The game has no network code: a session on each machine runs it.

#include <iostream>
#include <optional>
#include <takt/gameplay.hpp>
#include <takt/net.hpp>
#include <takt/simulation.hpp>

struct Track {
  int left = 0;
  int right = 0;
};

struct Race : takt::Scene<Track> {
  void enter() override {
    takt::watch("left", shared().left);
    takt::watch("right", shared().right);
  }

  void update() override {
    if (input().seat(0)[takt::Action::confirm].pressed()) shared().left += takt::random(1, 3);
    if (input().seat(1)[takt::Action::confirm].pressed()) shared().right += takt::random(1, 3);
    if (shared().left >= 100 || shared().right >= 100) finish();
  }
};

// Each machine gives its player's input in the first seat, whichever seat that player has in the game.
takt::net::Handlers tapping_every(int frames) {
  return {.input = [frames](std::int64_t frame) {
    takt::Input input;
    input.seats[0].hold(takt::Action::confirm, frame % frames == 0);
    return input;
  }};
}

int main() {
  takt::Game game{.name = "race"};
  game.scenes.add<Race>("race");

  takt::net::SimulatedNetwork network{{.latency = takt::Seconds{0.08}, .loss = 0.1}};

  takt::Simulation here{game, {.seed = 7}};
  auto listener = takt::net::Session::listen(network.listener(), here, tapping_every(8));

  std::optional<takt::Simulation> there;
  const auto start = [&](std::uint64_t seed) -> takt::Simulation& {
    return there.emplace(game, takt::WorldOptions{.seed = seed});
  };
  auto joiner = takt::net::Session::join(network.join(), start, tapping_every(9));

  const takt::Seconds elapsed{1.0 / 60};
  while (!listener.closed() || !joiner.closed()) {
    network.advance(elapsed);
    listener.update(elapsed);
    joiner.update(elapsed);
  }

  std::cout << joiner.ending()->message << " It took " << joiner.confirmed_frame() << " frames and "
            << joiner.statistics().rollbacks << " rollbacks.\n";
  const bool agree = there && there->finished() && there->shared<Track>().left == here.shared<Track>().left;
  return agree && joiner.statistics().rollbacks > 0 ? 0 : 1;
}
