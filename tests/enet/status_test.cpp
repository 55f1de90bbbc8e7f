#include "net/status.hpp"

#include <gmock/gmock.h>

#include <optional>

#include "takt/net.hpp"
#include "takt/scene.hpp"
#include "takt/simulation.hpp"

namespace status_test {

using takt::Seconds;
using testing::AllOf;
using testing::HasSubstr;

struct Idle final : takt::Scene<> {};

takt::Game idle_game() {
  takt::Game game{.name = "idle"};
  game.scenes.add<Idle>("idle");
  return game;
}

struct NetworkWindows : testing::Test {
  void join() {
    const auto start = [this](std::uint64_t seed) -> takt::Simulation& {
      return there.emplace(idle_game(), takt::WorldOptions{.seed = seed});
    };
    joiner = takt::net::Session::join(network.join(), start, {});
  }

  void pass(double seconds, bool joiner_runs = true) {
    constexpr Seconds frame{1.0 / 60};
    for (Seconds time{}; time.count() < seconds; time += frame) {
      network.advance(frame);
      listener.update(frame);
      listeners.follow(listener, frame);
      if (!joiner || !joiner_runs) continue;
      joiner->update(frame);
      joiners.follow(*joiner, frame);
    }
  }

  takt::net::SimulatedNetwork network;
  takt::Simulation here{idle_game()};
  std::optional<takt::Simulation> there;
  takt::net::Session listener =
      takt::net::Session::listen(network.listener(), here, {}, {.patience = Seconds{15}});
  std::optional<takt::net::Session> joiner;
  takt::host::NetworkStatus listeners, joiners;
};

TEST_F(NetworkWindows, ShowTheCodeUntilAllHaveComeAndThenEachPlayersSeat) {
  listeners.invite("The code is 1234", false);
  pass(0.1);
  EXPECT_THAT(listeners.notice().text, AllOf(HasSubstr("1234"), HasSubstr("Waiting for player 2")));
  EXPECT_TRUE(listeners.notice().takes_keys);
  join();
  pass(1);
  EXPECT_EQ(listeners.notice().text, "You are player 1");
  EXPECT_EQ(joiners.notice().text, "You are player 2");
  pass(4);
  EXPECT_EQ(listeners.notice().text, "");
}

TEST_F(NetworkWindows, SayWhoHoldsTheGameUpAndTakeEscapeOnlyInALongStall) {
  join();
  pass(5);
  pass(1, false);
  EXPECT_EQ(listeners.notice().text, "Waiting for player 2");
  EXPECT_FALSE(listeners.notice().takes_keys);
  pass(2, false);
  EXPECT_TRUE(listeners.notice().takes_keys);
  pass(0.5);
  EXPECT_EQ(listeners.notice().text, "");
  EXPECT_FALSE(listeners.notice().takes_keys);
}

}  // namespace status_test
