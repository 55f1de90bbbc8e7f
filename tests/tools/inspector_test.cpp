#include "takt/inspector.hpp"

#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <functional>
#include <memory>

#include "takt/takt.hpp"

namespace inspector_test {

using testing::HasSubstr;
using testing::Not;

// ImGui with no screen. Its log gives the text of a panel.
struct Inspector : testing::Test {
  Inspector() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    io.Fonts->Build();
  }
  ~Inspector() override { ImGui::DestroyContext(); }

  std::string show(bool logged = true) const {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({800, 600});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
    if (logged) ImGui::LogToBuffer();
    panel();
    std::string text = GImGui->LogBuffer.c_str();
    ImGui::End();
    ImGui::Render();
    return text;
  }

  void click(float x, float y) const {
    for (const bool down : {false, false, true, false}) {
#if IMGUI_VERSION_NUM >= 18700
      ImGui::GetIO().AddMousePosEvent(x, y);
      ImGui::GetIO().AddMouseButtonEvent(0, down);
#else
      ImGui::GetIO().MousePos = {x, y};
      ImGui::GetIO().MouseDown[0] = down;
#endif
      show();
    }
  }

  void run(int frames) {
    for (; frames > 0 && inspector.may_step(); --frames) {
      world.step();
      inspector.sample();
    }
  }

  takt::World world;
  takt::Inspector inspector{world};
  std::function<void()> panel = [this] { inspector.draw_tasks(); };
};

takt::Task<> doze(int frames) { co_await takt::wait_frames(frames); }

TEST_F(Inspector, TheTreeSaysWhatTasksWaitForAndCanBeFiltered) {
  world.spawn({.name = "100%s \"sure\" $x é"}, doze, 43);
  world.make<takt::Scope>().spawn({.name = "guard"}, doze, 9);
  run(1);
  show();
  EXPECT_THAT(show(), testing::AllOf(HasSubstr("100%s \"sure\" $x é"), HasSubstr("43 more frames"),
                                     HasSubstr("guard")));

  click(50, 15);
  ImGui::GetIO().AddInputCharactersUTF8("GUA");
  show();
  EXPECT_THAT(show(), testing::AllOf(HasSubstr("guard"), Not(HasSubstr("sure"))));
}

TEST_F(Inspector, AHundredThousandTasksDrawNoMoreThanAScreenful) {
  for (int i = 0; i < 100'000; ++i) world.spawn(doze, 99);
  run(1);
  show(false);
  show(false);
  EXPECT_THAT(ImGui::GetDrawData()->TotalVtxCount, testing::AllOf(testing::Gt(1000), testing::Lt(20'000)));
}

TEST_F(Inspector, AChosenSignalStopsTheGameInTheFrameThatItFires) {
  auto& alarm = world.make<takt::Pulse>();
  world.watch("alarm", alarm);
  world.spawn([&]() -> takt::Task<> {
    co_await takt::wait_frames(20);
    alarm.emit();
  });
  run(1);
  panel = [this] { inspector.draw_waveforms(); };
  click(18, 33);
  run(100);
  EXPECT_EQ(world.frame(), 21);
}

TEST_F(Inspector, AChosenSignalStillStopsTheGameInAnotherWorldButNotInItsPast) {
  const auto make_world = [] {
    auto made = std::make_unique<takt::World>();
    made->watch("tenth", [] { return false; });
    return made;
  };
  auto old_world = make_world();
  inspector.show(*old_world);
  panel = [this] { inspector.draw_waveforms(); };
  click(18, 33);
  panel = [this] { inspector.draw_costs(); };
  show();
  old_world.reset();

  world.watch("tenth", [this] { return world.frame() / 10 % 2 == 1; });
  const takt::Snapshot start = world.snapshot();
  for (int frame = 0; frame < 25; ++frame) world.step();
  inspector.show(world);
  world.restore(start);
  inspector.sample();
  run(100);
  EXPECT_EQ(world.frame(), 30);
}

TEST_F(Inspector, ANetworkGameShowsItsLinkAndOffersNoStop) {
  world.watch("frame", [this] { return world.frame(); });
  run(1);
  panel = [this] {
    inspector.draw_network({.round_trip = takt::Seconds{0.1},
                            .input_delay = 2,
                            .rollback_depth = 3,
                            .rollbacks = 10,
                            .frames_rolled_back = 15,
                            .stalls = 7});
  };
  EXPECT_THAT(show(), testing::AllOf(HasSubstr("round trip 100 ms, input delay 2"),
                                     HasSubstr("rollback depth 3, on average 1.5"), HasSubstr("stalls 7")));
  panel = [this] { inspector.draw_waveforms(); };
  click(18, 33);
  run(5);
  EXPECT_EQ(world.frame(), 6);
}

TEST_F(Inspector, TheTransportPausesStepsAndScrubs) {
  std::optional<std::int64_t> wanted;
  panel = [&] {
    if (const auto frame = inspector.draw_transport(0, world.frame())) wanted = frame;
  };
  run(100);
  click(20, 15);
  run(5);
  EXPECT_EQ(world.frame(), 100);
  click(125, 15);
  run(5);
  EXPECT_EQ(world.frame(), 101);
  click(476, 15);
  EXPECT_NEAR(static_cast<double>(wanted.value_or(0)), 50, 3);
}

TEST_F(Inspector, AFaultStopsTheGameAndShowsItsTrace) {
  world.on_fault([&](const takt::Fault& fault) { inspector.report(fault); });
  world.spawn([]() -> takt::Task<> {
    co_await takt::wait_frames(2);
    throw std::runtime_error{"100%d broken"};
  });
  run(9);
  EXPECT_EQ(world.frame(), 3);
  panel = [&] { static_cast<void>(inspector.draw_transport(0, 3)); };
  EXPECT_THAT(show(), testing::AllOf(HasSubstr("100%d broken"), HasSubstr("inspector_test.cpp")));
}

TEST_F(Inspector, CostsCountTheTurnsOfEachName) {
  for (int i = 0; i < 7; ++i) world.spawn({.name = "sleeper"}, doze, 9);
  panel = [this] { inspector.draw_costs(); };
  show();
  run(1);
  show();
  EXPECT_THAT(show(), testing::ContainsRegex("7\\.0[ |]+sleeper"));
}

}  // namespace inspector_test
