#include <unistd.h>

#include <csignal>

#include "host/in_folder.hpp"

namespace host_test::interrupt {

using testing::KilledBySignal;

struct InterruptDeathTest : InFolder {
  // Sends itself the signal in frame 3. Standard error stays the death test's.
  static int play(int signal, bool hangs, std::vector<const char*> argv) {
    static_cast<void>(std::signal(signal, SIG_DFL));  // a shell has a job in the background ignore Ctrl+C
    takt::Game game = probe();
    game.prepare = [=](takt::World& world) {
      world.spawn({.name = "spinner"}, [=]() -> takt::Task<> {
        co_await takt::wait_frames(2);
        static_cast<void>(std::raise(signal));
        while (hangs) ualarm(1000, 0), pause();  // spares the test the host's patience
      });
    };
    argv.insert(argv.begin(), {"probe", "--frames", "500", "--record", "r", "--trace", "t"});
    return takt::host::run(game, static_cast<int>(argv.size()), argv.data());
  }
};

TEST_F(InterruptDeathTest, ATaskThatNeverWaitsIsNamedAndTheProcessEnds) {
  EXPECT_EXIT(play(SIGINT, true, {}), KilledBySignal(SIGINT), "task 'spinner'.*co_await");
  EXPECT_EXIT(play(SIGTERM, true, {"--headless"}), KilledBySignal(SIGTERM), "task 'spinner'");
  EXPECT_THAT(bytes_of_file("t"), testing::EndsWith("}\n]}\n"));
}

TEST_F(InterruptDeathTest, AHealthyRunClosesItsFilesFirst) {
  const auto expect_whole = [] {
    const takt::Replay replay = takt::Replay::load("r");
    EXPECT_FALSE(replay.cut_off);
    EXPECT_EQ(replay.inputs.last_frame(), 3);
  };
  EXPECT_EXIT(play(SIGINT, false, {"--headless"}), KilledBySignal(SIGINT), "");
  expect_whole();
  EXPECT_EQ(play(SIGTERM, false, {}), 0);  // as if the window were closed
  expect_whole();
}

}  // namespace host_test::interrupt
