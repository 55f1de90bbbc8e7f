#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/fixture.hpp"

namespace core::random_test {

using Random = Fixture;

Task<> draw(std::vector<double>& draws) {
  for (;; co_await takt::next_frame()) draws.push_back(takt::random());
}

// Three draws of a child scope, which is paused for a while during which its parent draws.
std::vector<double> draws_of_child(std::uint64_t seed, int paused_frames) {
  std::vector<double> draws;
  std::vector<double> others;
  takt::World world{{.seed = seed}};
  auto& scope = world.make<takt::Scope>();
  world.spawn(draw, others);
  scope.spawn(draw, draws);
  for (const auto pause = scope.pause(); paused_frames > 0; --paused_frames) world.step();
  for (int i = 0; i < 3; ++i) world.step();
  EXPECT_NE(draws[0], others[0]);
  return draws;
}

TEST_F(Random, AScopeHasItsOwnStreamSeededFromItsParents) {
  EXPECT_EQ(draws_of_child(1, 0), draws_of_child(1, 5));
  EXPECT_NE(draws_of_child(1, 0), draws_of_child(2, 0));
}

// SplitMix64's first output for the seed 0.
TEST_F(Random, TheStreamIsTheSameEverywhere) {
  std::vector<double> draws;
  const auto task = world.spawn(draw, draws);
  run(1);
  task.cancel();
  EXPECT_EQ(draws.at(0), static_cast<double>(0xe220a8397b1dcdafU >> 11U) * 0x1p-53);
}

TEST_F(Random, ARangeIncludesBothEndsAndIsEven) {
  std::array<int, 6> counts{};
  world.spawn([&]() -> Task<> {
    for (int i = 0; i < 6000; ++i) {
      const int face = takt::random(-2, 3) + 2;
      ++counts.at(static_cast<std::size_t>(face));
      EXPECT_NEAR(takt::random(4.0, 6.0), 5, 1);
    }
    using Limits = std::numeric_limits<std::int64_t>;
    co_return note(takt::random(Limits::min(), Limits::max()) == 0 ? "zero" : "wide");
  });
  run(1);
  for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
  EXPECT_LOG("wide@1");
}

TEST_F(Random, AnEmptyOrEndlessRangeIsAnError) {
  const auto attempt = [](double low, double high) -> Task<double> { co_return takt::random(low, high); };
  world.spawn(attempt, 2.0, 1.0);
  EXPECT_ERROR(run(1), "low must not be above high");
  world.spawn(attempt, 0.0, HUGE_VAL);
  EXPECT_ERROR(run(1), "finite range");
}

}  // namespace core::random_test
