#include "kit/folder.hpp"

namespace kit_sheets_test {

using namespace kit_tests;
using namespace takt::kit;
using takt::Rect;
using takt::Vec2;
using testing::ElementsAre;
using testing::HasSubstr;

// Three frames of 50, 100 and 50 ms, whose names do not sort in their order.
std::string sheet_text(bool as_hash, const std::string& tags) {
  std::string frames;
  for (int index = 0; index < 3; ++index) {
    frames += index > 0 ? "," : "";
    if (as_hash) frames += "\"f " + std::to_string(9 + index) + "\":";
    frames += R"({"frame": {"x": )" + std::to_string(index * 8) +
              R"(, "y": 0, "w": 8, "h": 4}, "spriteSourceSize": {"x": 2, "y": 6},
      "sourceSize": {"w": 16, "h": 16}, "duration": )" +
              (index == 1 ? "100}" : "50}");
  }
  return R"({"frames": )" + (as_hash ? '{' + frames + '}' : '[' + frames + ']') +
         R"(, "meta": {"image": "C:\\art\\a.png", "frameTags": [)" + tags +
         R"(], "slices": [{"name": "blade", "keys": [{"frame": 1, "bounds": {"x": 12, "y": 0, "w": 4, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}})";
}

struct Sheets : Folder {
  Sheet read(const std::string& tags, bool as_hash = true) {
    write("sheet", sheet_text(as_hash, tags));
    return files.sheet("sheet");
  }

  /// The frame in each 50 ms of one play.
  std::string played(const std::string& fields) {
    const Sheet sheet = read(R"({"name": "t", "from": 0, "to": 2, )" + fields + '}');
    std::string frames;
    for (takt::Seconds time{0.001}; time < sheet.length_of(sheet.tags[0]); time += takt::Seconds{0.05})
      frames += std::to_string(sheet.frame_at(sheet.tags[0], time, false));
    return frames;
  }
};

TEST_F(Sheets, HaveTheirFramesInTheFilesOrderInBothLayouts) {
  for (const bool as_hash : {true, false}) {
    const Sheet sheet = read("", as_hash);
    EXPECT_THAT(
        (std::array{sheet.frames.at(0).source.x, sheet.frames.at(1).source.x, sheet.frames.at(2).source.x}),
        ElementsAre(0, 8, 16));
  }
}

TEST_F(Sheets, PlayEachDirectionAndRepeat) {
  EXPECT_EQ(played(R"("direction": "forward", "repeat": "2")"), "01120112");
  EXPECT_EQ(played(R"("direction": "Reverse")"), "2110");
  EXPECT_EQ(played(R"("direction": "pingpong")"), "0112110");
  EXPECT_EQ(played(R"("direction": "pingpong_reverse", "repeat": "3")"), "2110112110");
}

TEST_F(Sheets, DrawATrimmedFrameWhereItWasAlsoMirrored) {
  Sketch sketch;
  read("").draw(sketch, 0, {100, 100});
  read("").draw(sketch, 0, {100, 100}, {.mirrored = true});
  EXPECT_EQ(sketch.quads.at(0)[0].position, (Vec2{94, 98}));
  EXPECT_EQ(sketch.quads.at(1)[0].position, (Vec2{98, 98}));
}

TEST_F(Sheets, AreRefusedWithThePlace) {
  EXPECT_THAT(refusal(&Files::sheet, sheet_text(true, R"({"from": 1, "to": 3})")),
              HasSubstr("'/meta/frameTags/0': 'to' should be a whole number from 1 to 2"));
  EXPECT_THAT(refusal(&Files::sheet, R"({"frames": {"a": {"frame": {}}, "a": {"frame": {}}}})"),
              HasSubstr("Two frames are named 'a'"));
  EXPECT_THAT(refusal(&Files::sheet, "<map/>"), HasSubstr("it has no frames"));
}

struct Sprites : Sheets {
  void run(int frames) {
    for (; frames > 0; --frames) world.step();
  }

  const Sheet sheet =
      read(R"({"name": "attack", "from": 1, "to": 2}, {"name": "stand", "from": 0, "to": 0})");
  takt::World world;
  std::optional<Sprite>& held = world.make<std::optional<Sprite>>(std::in_place, sheet);
  Sprite& sprite = *held;
  takt::TaskHandle attack = world.spawn([this] { return sprite.play("attack"); });
};

TEST_F(Sprites, EndAPlayWithItsAnimationAndGoBackToTheLoop) {
  sprite.loop("stand");
  sprite.mirrored = true;
  run(1);
  EXPECT_EQ(sprite.slice("blade", {100, 100}), (Rect{92, 92, 4, 2}));
  const takt::Snapshot begun = world.snapshot();
  run(8);
  EXPECT_TRUE(attack.running() && sprite.frame() == 2);
  run(1);
  EXPECT_TRUE(!attack.running() && sprite.frame() == 0);
  EXPECT_EQ(sprite.slice("blade", {}), std::nullopt);
  world.restore(begun);
  EXPECT_EQ(sprite.frame(), 1U);
}

TEST_F(Sprites, StayOnTheLastFrameWithoutALoop) {
  run(30);
  EXPECT_EQ(sprite.frame(), 2U);
}

TEST_F(Sprites, EndAPlayThatAnotherReplacesOrThatOutlivesThem) {
  run(1);
  const takt::TaskHandle second = world.spawn([this] { return sprite.play("attack"); });
  run(2);
  EXPECT_TRUE(!attack.running() && second.running());
  held.reset();
  run(1);
  EXPECT_FALSE(second.running());
}

}  // namespace kit_sheets_test
