#include "net/party.hpp"
#include "support/errors.hpp"

namespace unwatched_test {

using party::Kind;
using testing::HasSubstr;

struct Knobs {
  int to_signal = 0;
  int to_picture = 0;
};

/// It watches nothing, and from frame 100 on it does what its machine's knobs say.
struct Room : takt::Scene<Knobs> {
  void update() override {
    if (takt::frame() == 100) level.set(shared().to_signal);
    if (takt::frame() == 100) x = static_cast<float>(shared().to_picture);
  }
  void draw(takt::Canvas& canvas) const override { canvas.circle({x, 0}, 5, {}); }

  takt::Signal<int> level;
  float x = 0;
};

takt::Game game(Knobs knobs) {
  return {.name = "room",
          .scenes = takt::SceneList{}.add<Room>("room"),
          .start = [knobs](takt::Simulation& simulation) { simulation.shared<Knobs>() = knobs; }};
}

struct Unwatched : testing::Test {
  void play(Knobs joiners, const takt::net::Handlers& handlers = {}) {
    takt::Simulation first{game({})};
    takt::Simulation second{game(joiners)};
    takt::net::SimulatedNetwork network{party::rough};
    std::array sessions{
        takt::net::Session::listen(network.listener(), first, handlers, {.last_frame = 300}),
        takt::net::Session::join(
            network.join(), [&](std::uint64_t /*seed*/) -> takt::Simulation& { return second; }, handlers)};
    for (int tick = 0; tick < 1000 && !(sessions[0].closed() && sessions[1].closed()); ++tick) {
      network.advance(party::tick);
      for (takt::net::Session& session : sessions) session.update(party::tick);
    }
    ending = sessions[0].ending().value();
    last_frame = first.world().frame();
  }

  takt::net::Ending ending;
  std::int64_t last_frame = 0;
};

TEST_F(Unwatched, ASignalThatDiffersIsNamedWithItsFrameWithinHalfASecond) {
  play({.to_signal = 1});
  EXPECT_EQ(ending.kind, Kind::desync);
  EXPECT_THAT(ending.detail,
              testing::ContainsRegex("from frame 100.*Signal<int> in 'unwatched_test::Room' differs"));
  EXPECT_LE(last_frame, 130);
}

TEST_F(Unwatched, APictureThatDiffersIsNamedWithinHalfASecond) {
  play({.to_picture = 1});
  EXPECT_EQ(ending.kind, Kind::desync);
  EXPECT_THAT(ending.detail,
              HasSubstr("between 91 and 105: drawing call 1 of unwatched_test::Room, circle(), differs"));
  EXPECT_LE(last_frame, 130);
}

TEST_F(Unwatched, WithAHandlerAPictureIsReportedOnceOnEachSideAndEndsNothing) {
  int reports = 0;
  play({.to_picture = 1}, {.picture_differs = [&](const takt::Divergence& /*divergence*/) { ++reports; }});
  EXPECT_EQ(ending.kind, Kind::finished);
  EXPECT_EQ(reports, 2);
}

TEST_F(Unwatched, InputInAnotherSeatIsAnError) {
  takt::Input input;
  input.seats[1].hold(takt::Action::up, true);
  EXPECT_ERROR(play({}, {.input = [&](std::int64_t /*frame*/) { return input; }}),
               "Put this machine's player into seats[0]");
}

}  // namespace unwatched_test
