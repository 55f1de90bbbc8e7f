#include <thread>

#include "host/counter.hpp"
#include "host/probe.hpp"
#include "play/solo_play.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/host/sdl.hpp"

namespace host_test {

std::string library_bytes(const char* file) { return takt::detail::read_file(file, 1U << 30U); }

inline int tracked_frames = 0;

takt::Game counting_game() {
  const auto prepare = [](takt::World& world) {
    world.track(tracked_frames);
    world.spawn([]() -> takt::Task<> {
      const auto spoil = takt::defer([] { tracked_frames = 0; });  // as the old world ends
      for (;; co_await takt::next_frame()) ++tracked_frames;
    });
  };
  return {.name = "probe", .scenes = takt::SceneList{}.add<Counter>("counter"), .prepare = prepare};
}

struct Reload : testing::Test {
  Reload() {
    for (int frame = 1; frame <= 30; ++frame) step(frame % 10 == 0);
  }

  void step(bool confirm) {
    takt::Input input;
    input.seats[0].bounced = confirm ? Action::confirm.bit() : 0;
    solo.step(input);
  }

  // Gives what the host then says.
  std::string rebuild(std::string_view bytes) {
    std::this_thread::sleep_for(std::chrono::milliseconds{20});  // so that the file's time differs
    std::ofstream{library.path, std::ios::binary} << bytes;
    while (!solo.loader.rebuilt()) std::this_thread::sleep_for(std::chrono::milliseconds{10});
    testing::internal::CaptureStderr();
    solo.loader.reload();
    return testing::internal::GetCapturedStderr();
  }

  [[nodiscard]] std::int64_t count() const {
    return std::get<std::int64_t>(solo.loader.simulation().world().readings().at(0).value);
  }

  [[nodiscard]] takt::host::Flags flags() const {
    takt::host::Flags result;
    result.watch = true;
    result.scenes = scenes.path;
    result.record = record.path;
    return result;
  }

  ScratchFile library{library_bytes(COUNTER_1)};
  ScratchFile scenes{"[[scene]]\nname = 'counter'\nlibrary = '" + library.path.string() + "'"};
  ScratchFile record;
  takt::host::Machine machine{counting_game(), flags(), {}};
  takt::host::SoloPlay solo{machine};
};

TEST_F(Reload, NewCodeIsBroughtToTheSameFrameAndCanBeRewoundAndReplayed) {
  EXPECT_EQ(count(), 3);
  EXPECT_THAT(rebuild(library_bytes(COUNTER_10)), HasSubstr("Reloaded in frame 30"));
  EXPECT_EQ(count(), 30);
  EXPECT_EQ(tracked_frames, 30);
  solo.session().seek(25);
  EXPECT_EQ(count(), 20);
  solo.finish();
  EXPECT_THAT(run({"--headless", "--scenes", scenes.path, "--replay", record.path}).out,
              HasSubstr("frame 25 "));
}

TEST_F(Reload, ASceneThatTheProgramPushesByItsTypeGetsTheLibrarysCode) {
  takt::Game game = counting_game();
  game.start = [](takt::Simulation& simulation) { simulation.scenes().push<Counter>(); };
  std::ofstream{library.path, std::ios::binary} << library_bytes(COUNTER_10);
  takt::host::Flags listed;
  listed.scenes = scenes.path;
  takt::host::Machine other{game, listed, {}};
  takt::host::SoloPlay pushed{other};
  takt::Input input;
  input.seats[0].bounced = Action::confirm.bit();
  pushed.step(input);
  EXPECT_EQ(std::get<std::int64_t>(pushed.loader.simulation().world().readings().at(0).value), 10);
}

TEST_F(Reload, AHalfWrittenLibraryLeavesTheOldGameRunning) {
  EXPECT_THAT(rebuild(library_bytes(COUNTER_10).substr(0, 20'000)), HasSubstr("The old code keeps running"));
  step(true);
  EXPECT_EQ(count(), 4);
}

TEST_F(Reload, NewCodeThatFaultsLeavesTheTrackedVariablesAsTheyWere) {
  takt::Input input;
  input.seats[0].bounced = Action::up.bit() | Action::confirm.bit();
  solo.step(input);
  EXPECT_THAT(rebuild(library_bytes(COUNTER_10)), HasSubstr("The old code keeps running"));
  step(true);
  EXPECT_EQ(tracked_frames, 32);
  EXPECT_EQ(count(), 5);
}

TEST_F(Reload, TheInspectorStaysOpen) {
  // Stands between the window and the inspector, to see how much of the window that leaves to the game.
  struct Spy final : takt::host::Overlay {
    SDL_Rect game_area(SDL_Rect whole) override { return inspector->game_area(whole); }
    bool stays_for_reload() override { return inspector->stays_for_reload(); }
    void reloaded(const takt::host::OverlayContext& context) override {
      inspector->reloaded(context);
      inspector->draw();
      *open_after_reload = game_area({0, 0, 100, 100}).w < 100;
      SDL_Event quit{};
      quit.type = SDL_QUIT;
      SDL_PushEvent(&quit);
    }
    void draw() override { inspector->draw(); }
    void stepped() override { inspector->stepped(); }

    std::shared_ptr<takt::host::Overlay> inspector;
    bool* open_after_reload = nullptr;
  };
  bool open_after_reload = false;
  const auto make = [&](const takt::host::OverlayContext& context) {
    auto spy = std::make_shared<Spy>();
    spy->open_after_reload = &open_after_reload;
    spy->inspector = takt::host::with_tools().make_overlay(context);
    SDL_Event f1{};
    f1.type = SDL_KEYDOWN;
    f1.key.keysym.scancode = SDL_SCANCODE_F1;
    spy->inspector->handle(f1);
    std::ofstream{library.path, std::ios::binary} << library_bytes(COUNTER_10);
    return spy;
  };
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  const Result result =
      run({"--scenes", scenes.path, "--watch", "--frames", "600"}, counting_game(), {.make_overlay = make});
  EXPECT_THAT(result.err, HasSubstr("Reloaded in frame"));
  EXPECT_TRUE(open_after_reload);
}

}  // namespace host_test
