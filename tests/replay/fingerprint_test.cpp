#include <gtest/gtest.h>

#include <string>
#include <unordered_set>
#include <vector>

#include "support/errors.hpp"
#include "takt/gameplay.hpp"
#include "takt/rewind.hpp"
#include "takt/takt.hpp"

namespace fingerprint_test {

using takt::Task;

template <class T>
std::uint64_t of_signal(T value) {
  takt::World world;
  world.make<takt::Signal<T>>(std::move(value));
  return world.fingerprint();
}

struct Place {
  takt::Vec2 at;
  int floor = 0;
  bool operator==(const Place&) const = default;
};

TEST(Fingerprint, SeesTheValuesOfSignalsButNoAddressOrHashOrder) {
  EXPECT_NE(of_signal(1), of_signal(2));
  EXPECT_NE(of_signal(std::string{"ab"}), of_signal(std::string{"ba"}));
  EXPECT_NE(of_signal(Place{{1, 2}, 3}), of_signal(Place{{1, 2}, 4}));
  EXPECT_NE(of_signal(std::optional{std::pair{1, 0.5}}), of_signal(std::optional{std::pair{1, 0.25}}));
  EXPECT_EQ(of_signal(std::unordered_set{1, 2, 3}), of_signal(std::unordered_set{3, 2, 1}));
  const std::array<int, 2> numbers{};
  EXPECT_EQ(of_signal(numbers.data()), of_signal(&numbers[1]));
}

enum class Flaw : std::uint8_t { none, signal, timer, task, picture, counter, clock };
Flaw flaw = Flaw::none;
int runs = 0;

Task<> glow(int frames) { co_await takt::any(takt::wait_frames(frames), takt::forever()); }

/// Nothing is watched. Frame 10 goes otherwise each time that it runs.
struct Room : takt::Scene<> {
  void enter() override { spark = scope().spawn(glow, 100); }
  void update() override {
    if (takt::frame() != 10) return;
    ++runs;
    if (flaw == Flaw::signal) level.set(runs);
    if (flaw == Flaw::timer) scope().spawn(glow, runs);
    if (flaw == Flaw::task && runs == 2) spark.cancel();
    if (flaw == Flaw::picture) x = static_cast<float>(runs);
  }
  void draw(takt::Canvas& canvas) const override {
    canvas.text(input().seat(0).control_name(takt::Action::confirm), {});
    canvas.circle({x, 0}, 5, {});
    if (flaw == Flaw::counter) canvas.rect({static_cast<float>(++runs)}, {});
    // It stands still within any one frame's run, as a blinking cursor does.
    if (flaw == Flaw::clock) canvas.rect({static_cast<float>(runs)}, {});
  }

  takt::Signal<int> level;
  takt::TaskHandle spark;
  float x = 0;
};

void check(Flaw planted) {
  flaw = planted;
  runs = 0;
  takt::Simulation simulation{{.scenes = takt::SceneList{}.add<Room>("room")}};
  const auto stepper = takt::checked<takt::Input>(simulation);
  while (simulation.world().frame() < 70) stepper.step({});
}

TEST(Fingerprint, TheCheckNamesTheFrameAndTheSignalTaskOrDrawingCall) {
  check(Flaw::none);
  EXPECT_ERROR(check(Flaw::signal),
               "Frame 10 differs when run again: a takt::Signal<int> in 'fingerprint_test::Room' differs");
  EXPECT_ERROR(check(Flaw::timer), "glow', at tests/replay/fingerprint_test.cpp:");
  EXPECT_ERROR(check(Flaw::task), "is only in one of them");
  EXPECT_ERROR(check(Flaw::picture), "drawing call 2 of fingerprint_test::Room, circle(), differs");
}

TEST(Fingerprint, ADrawThatIsNoFunctionOfTheWorldIsLeftOut) {
  EXPECT_NO_THROW(check(Flaw::counter));
  EXPECT_NO_THROW(check(Flaw::clock));
}

TEST(Fingerprint, IsTheSameAfterARollbackAndWithOtherNamesOfControls) {
  flaw = Flaw::none;
  takt::Simulation simulation{{.scenes = takt::SceneList{}.add<Room>("room")}};
  const takt::Snapshot start = simulation.world().snapshot();
  simulation.step();
  const std::uint64_t first = simulation.fingerprint();
  simulation.step();
  EXPECT_NE(simulation.fingerprint(), first);
  simulation.world().restore(start);
  simulation.set_control_namer([](auto... /*which*/) { return "Eingabe"; });
  simulation.step();
  EXPECT_EQ(simulation.fingerprint(), first);
}

}  // namespace fingerprint_test
