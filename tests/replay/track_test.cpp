#include <gtest/gtest.h>

#include <string>

#include "support/errors.hpp"
#include "takt/world.hpp"

namespace track_test {

void track_text(takt::World& world, std::string& text) {
  world.track(
      [&](std::vector<std::byte>& out) {
        if (text == "busy") throw takt::Error{"the text is busy"};
        for (const char c : text) out.push_back(static_cast<std::byte>(c));
      },
      [&](std::span<const std::byte> in) {
        text.assign(reinterpret_cast<const char*>(in.data()), in.size());
      });
}

TEST(Track, StateOfAnySizeRewindsBesidePlainVariables) {
  takt::World world;
  std::string first = "before";
  std::string second;
  int plain = 1;
  track_text(world, first);
  world.track(plain);
  track_text(world, second);
  const auto saved = world.snapshot();
  first = "a good deal longer than before";
  second = "filled";
  plain = 2;
  world.restore(saved);
  EXPECT_EQ(first, "before");
  EXPECT_EQ(second, "");
  EXPECT_EQ(plain, 1);
}

TEST(Track, SaveThatThrowsLeavesTheOldSnapshotWhole) {
  takt::World world;
  std::string text = "before";
  track_text(world, text);
  auto saved = world.snapshot();
  world.step();
  text = "busy";
  EXPECT_ERROR(world.snapshot(saved), "the text is busy");
  world.restore(saved);
  EXPECT_EQ(text, "before");
  EXPECT_EQ(world.frame(), 0);
}

}  // namespace track_test
