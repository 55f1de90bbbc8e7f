#include <gmock/gmock.h>

#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/gameplay.hpp"

namespace together_test {

using takt::Lobby;
using takt::NetCode;
using Protocol = takt::detail::TogetherProtocol;

struct Outcome {
  NetCode code = NetCode::none;
};

struct Hall : takt::Scene<Outcome> {
  takt::Task<> run() override {
    for (;;) {
      co_await input()[takt::Action::confirm].pressed();
      const auto end = co_await takt::any(together().invite({.seats = 3, .name = "Ada"}),
                                          input()[takt::Action::pause].pressed());
      if (end.index() == 0) shared().code = std::get<0>(end);
    }
  }

  void draw(takt::Canvas& canvas) const override {
    canvas.text(canvas.viewer().invitation, {static_cast<float>(canvas.viewer().seat()), 0});
    canvas.invitation_qr({0, 0, 100, 100});
  }
};

struct Inviting : testing::Test {
  static takt::Game game() {
    takt::Game hall{.name = "hall"};
    hall.scenes.add<Hall>("hall");
    return hall;
  }

  void press(takt::Action action, std::size_t seat = 0) {
    takt::Input input;
    input.seats.at(seat).bounced = action.bit();
    simulation.step(input);
  }
  void tell(const takt::Delivery& news) { simulation.step({}, std::array{news}); }
  [[nodiscard]] NetCode code() { return simulation.shared<Outcome>().code; }

  takt::Simulation simulation{game()};
  const takt::Together& together = simulation.together();
};

TEST_F(Inviting, IsRefusedAtOnceByALoopThatHasNotOfferedIt) {
  press(takt::Action::confirm);
  EXPECT_EQ(code(), NetCode::unavailable);
  EXPECT_EQ(Protocol::call(together), nullptr);
}

TEST_F(Inviting, SeesTheLobbyAndGetsTheEndingAsRecordedInput) {
  tell(Protocol::availability(true));
  press(takt::Action::confirm);
  ASSERT_NE(Protocol::call(together), nullptr);
  EXPECT_EQ(Protocol::call(together)->seats, 3U);
  tell(Protocol::lobby(Lobby::Stage::inviting, {"Ada", std::nullopt, ""}));
  EXPECT_EQ(together.lobby().count(), 2U);
  EXPECT_EQ(together.lobby().players[0].name, "Ada");

  const takt::Snapshot waiting = simulation.world().snapshot();
  tell(Protocol::ending(NetCode::lost));
  EXPECT_EQ(code(), NetCode::lost);
  EXPECT_EQ(together.lobby().stage, Lobby::Stage::closed);
  simulation.world().restore(waiting);
  EXPECT_EQ(together.lobby().stage, Lobby::Stage::inviting);
}

TEST_F(Inviting, ClosesItsLobbyWhenItIsCancelled) {
  tell(Protocol::availability(true));
  press(takt::Action::confirm);
  press(takt::Action::pause);
  EXPECT_EQ(Protocol::call(together), nullptr);
  tell(Protocol::ending(NetCode::lost));
  EXPECT_EQ(code(), NetCode::none);
}

TEST_F(Inviting, HasOneFingerprintWhoeverLooks) {
  const std::uint64_t usual = simulation.fingerprint();
  simulation.viewer() = {0b0010, "a link", {{true}}};
  EXPECT_EQ(simulation.viewer().seat(), 1U);
  EXPECT_EQ(simulation.fingerprint(), usual);
}

TEST(LastUsedSeat, IsWhoeverPressedOrClickedLastAndItsClickCounts) {
  takt::World world;
  auto& controls = world.make<takt::Controls>();
  takt::Input input;
  input.seats[0].mouse = {.x = 5};
  input.seats[2].hold(takt::Action::left);
  controls.feed(input);
  EXPECT_EQ(controls.last_used().index(), 2U);
  input.seats[1].mouse = {.x = 9, .clicks = 1};
  controls.feed(input);
  EXPECT_EQ(controls.last_used().index(), 1U);
  EXPECT_EQ(controls.mouse().x, 9);
}

TEST(NetCodes, EachHasASentenceInAPlayersWords) {
  for (int number = 1; number <= static_cast<int>(NetCode::refused); ++number) {
    const std::string words{takt::words_for(static_cast<NetCode>(number))};
    EXPECT_THAT(words, testing::AllOf(testing::EndsWith("."),
                                      testing::Not(testing::ContainsRegex("listener|joiner|relay|::"))));
  }
}

}  // namespace together_test
