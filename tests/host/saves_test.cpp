#include <sys/wait.h>
#include <unistd.h>

#include "host/in_folder.hpp"
#include "play/solo_play.hpp"
#include "saves/quest.hpp"
#include "support/full_disk.hpp"

namespace host_test::saving {

using testing::IsEmpty;
using testing::StartsWith;

takt::Game with_music(std::uint32_t version = 1, int speed = 1) {
  takt::Game game = quest::game(version, speed);
  const char* tune = TAKT_SOURCE_DIR "/tests/host/sine_441.ogg";
  game.tracks = {{takt::TrackId{1}, {tune}}, {takt::TrackId{2}, {tune}}};
  return game;
}

struct SaveFlags : InFolder {
  SaveFlags() {
    std::ofstream{"presses.txt"} << "5 tap confirm\n20 press confirm\n40 release confirm\n70 tap confirm\n";
    std::ofstream{"quest.txt"} << "2 tap confirm\n10 tap up\n20 press right\n90 release right\n";
  }

  static Result headless(std::vector<std::string> flags, const takt::Game& game = probe()) {
    flags.emplace_back("--headless");
    return run(flags, game);
  }
  static void save_frame_30() {
    ASSERT_EQ(headless({"--script", "presses.txt", "--seed", "9", "--frames", "30", "--save", "a.save"}).err,
              "");
  }
  static std::string whole_run() { return headless({"--script", "presses.txt", "--seed", "9"}).out; }
};

TEST_F(SaveFlags, ALoadedGameEndsAsOneThatWasNeverSaved) {
  save_frame_30();
  EXPECT_THAT(headless({"--load", "a.save"}).out, StartsWith("frame 30 "));
  EXPECT_EQ(headless({"--load", "a.save", "--script", "presses.txt", "--check"}).out, whole_run());
}

TEST_F(SaveFlags, ALoadedGameIsRecordedAndSavedAgain) {
  save_frame_30();
  headless({"--load", "a.save", "--script", "presses.txt", "--save", "a.save", "--record", "a.replay"});
  EXPECT_EQ(headless({"--load", "a.save"}).out, whole_run());
  EXPECT_EQ(headless({"--replay", "a.replay"}).out, whole_run());
}

TEST_F(SaveFlags, AReplayThatBeginsAtACheckpointIsPlayedRecordedAndSaved) {
  const takt::Game game = with_music();
  headless({"--script", "quest.txt", "--frames", "50", "--save", "a.save"}, game);
  const Result live = headless({"--load", "a.save", "--script", "quest.txt", "--record", "a.replay"}, game);
  EXPECT_THAT(live.out, StartsWith("frame 90 "));
  EXPECT_EQ(live.out, headless({"--script", "quest.txt"}, game).out);
  EXPECT_EQ(headless({"--replay", "a.replay", "--record", "b.replay", "--save", "b.save"}, game).out,
            live.out);
  EXPECT_EQ(headless({"--replay", "b.replay"}, game).out, live.out);
  EXPECT_EQ(headless({"--load", "b.save"}, game).out, live.out);
}

TEST_F(SaveFlags, AfterAPatchTheGameGoesOnFromItsCheckpointAndSaysSo) {
  headless({"--script", "quest.txt", "--save", "a.save"}, with_music());
  const Result patched = headless({"--load", "a.save"}, with_music(2, 3));
  EXPECT_THAT(patched.out, StartsWith("frame 10 "));
  EXPECT_THAT(patched.err, HasSubstr("from its checkpoint, 80 frames before"));
}

TEST_F(SaveFlags, AFileThatIsLoadedOnlyInPartIsKeptWhenItIsSavedOver) {
  headless({"--script", "quest.txt", "--save", "a.save"}, with_music());
  const std::string whole = bytes_of_file("a.save");
  headless({"--load", "a.save", "--save", "a.save"}, with_music(2, 3));
  EXPECT_EQ(bytes_of_file("a.save.kept-1"), whole);
}

TEST_F(SaveFlags, AnOlderVersionsReplayPlaysOnRequest) {
  headless({"--script", "quest.txt", "--record", "a.replay"}, with_music());
  EXPECT_THAT(headless({"--replay", "a.replay"}, with_music(2, 3)), IsRefusedWith("version 1"));
  EXPECT_EQ(headless({"--replay", "a.replay", "--ignore-checksums"}, with_music(2, 3)).out,
            headless({"--script", "quest.txt"}, with_music(2, 3)).out);
}

TEST_F(SaveFlags, ABadFileIsRefusedAndLeftAlone) {
  save_frame_30();
  const std::string good = bytes_of_file("a.save");
  std::ofstream{"cut.save", std::ios::binary} << good.substr(0, good.size() - 5);
  EXPECT_THAT(headless({"--load", "none.save"}), IsRefusedWith("none.save"));
  EXPECT_THAT(headless({"--load", "cut.save"}), IsRefusedWith("cut.save"));
  EXPECT_THAT(headless({"--load", "a.save"}, with_music()), IsRefusedWith("probe"));
  EXPECT_THAT(headless({"--frames", "1", "--save", "a.save"}, with_music()), IsRefusedWith("a.save"));
  EXPECT_THAT(headless({"--frames", "1", "--save", "quest.txt"}), IsRefusedWith("quest.txt"));
  EXPECT_THAT(headless({"--load", "a.save", "--record", "./a.save"}), IsRefusedWith("a.save"));
  EXPECT_THAT(headless({"--frames", "1", "--save", "no/folder/a.save"}), IsRefusedWith("a.save"));
  EXPECT_EQ(bytes_of_file("a.save"), good);
}

TEST_F(SaveFlags, AGameIsNotSavedAfterAFault) {
  save_frame_30();
  const std::string good = bytes_of_file("a.save");
  std::ofstream{"melt.txt"} << "35 tap up";
  EXPECT_THAT(headless({"--load", "a.save", "--script", "melt.txt", "--save", "a.save"}),
              IsRefusedWith("not saved after a fault"));
  EXPECT_EQ(bytes_of_file("a.save"), good);
  EXPECT_THAT(headless({"--replay", "probe-fault.replay"}), IsRefusedWith("the probe melts"));
}

TEST_F(SaveFlags, AHeadlessRunKeepsNoSlots) {
  EXPECT_EQ(headless({"--script", "quest.txt"}, with_music()).status, 0);
  EXPECT_FALSE(exists(data()));
}

// A run in a window, driven as the window drives it.
struct Sitting {
  explicit Sitting(const takt::Game& game = quest::game(), const takt::host::Flags& flags = {},
                   const takt::host::Options& options = {})
      : machine(game, flags, options) {}

  void play(int frames, const takt::Input& input = {}) {
    for (; frames > 0; --frames) {
      solo.step(input);
      while (solo.loader.loading()) solo.loader.load_on();
    }
  }
  // The slots are read on another thread, so the answer comes in no fixed frame.
  void choose_continue() {
    play(1, quest::holding({Action::down}));
    while (!shared().report && !shared().result) play(1);
  }
  quest::Shared& shared() const { return solo.loader.simulation().shared<quest::Shared>(); }

  takt::host::Machine machine;
  takt::host::SoloPlay solo{machine};
};

struct HostSlots : InFolder {
  static void walk_and_close_the_window(const takt::Game& game = quest::game()) {
    Sitting first{game};
    first.play(1, quest::holding({Action::confirm}));
    first.play(25, quest::holding({Action::right}));
    first.solo.finish();
  }

  [[nodiscard]] std::filesystem::path saves() const { return data() / "quest/saves"; }
  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(std::filesystem::directory_iterator{saves()}, {});
  }
};

TEST_F(HostSlots, AScriptOrALoadedFileReplacesNothingAndPlayByHandGoesAside) {
  walk_and_close_the_window();
  const std::string own = bytes_of_file(saves() / "slot-0.save");
  std::ofstream{"climb.txt"} << "2 tap confirm\n6 tap up\n10 tap down";
  std::ofstream{"a.save", std::ios::binary} << own;
  takt::host::Flags script;
  takt::host::Flags load;
  script.script = "climb.txt";
  load.load = "a.save";
  std::ptrdiff_t files = file_count();
  for (const takt::host::Flags& flags : {script, load}) {
    for (const bool by_hand : {false, true}) {
      Sitting sitting{quest::game(), flags};
      while (sitting.solo.loader.loading()) sitting.solo.loader.load_on();
      sitting.play(20);
      if (by_hand) sitting.play(1, quest::holding({Action::up}));
      sitting.solo.finish();
      EXPECT_EQ(bytes_of_file(saves() / "slot-0.save"), own);
      EXPECT_EQ(file_count(), files += by_hand ? 1 : 0);
    }
  }
  EXPECT_THAT(run({"--record", saves() / "slot-0.save"}, quest::game()), IsRefusedWith("that the game uses"));
}

TEST_F(HostSlots, WithNoFolderTheGamePlaysAndSaysThatNothingIsKept) {
  std::ofstream{data()} << "in the way";
  Sitting sitting;
  sitting.play(3, quest::holding({Action::confirm}));
  EXPECT_EQ(sitting.shared().progress.floor, 1);
  EXPECT_EQ(sitting.machine.banner(), words_for(takt::SaveCode::not_kept));
}

TEST_F(HostSlots, AFullDiskStopsTheRecordingAndIsShownInTheGamesWordsUntilThereIsRoom) {
  takt::host::Flags flags;
  flags.record = "a.replay";
  flags.vcd = "a.vcd";
  const auto words = [](takt::SaveCode code) { return code == takt::SaveCode::disk_full ? "Plein" : "Fini"; };
  Sitting sitting{quest::game(), flags, {.save_words = words}};
  sitting.play(1);
  std::string shown;
  {
    const FullDisk full;
    sitting.play(70, quest::holding({Action::confirm, Action::right}));
    while (!sitting.machine.store->poll()) std::this_thread::yield();
    shown = sitting.machine.banner();
  }
  std::cerr.clear();
  EXPECT_EQ(shown, "Plein\nFini");
  EXPECT_EQ(sitting.shared().x, 69);
  sitting.solo.finish();
  EXPECT_EQ(sitting.machine.store->failure_code(), takt::SaveCode::none);
  EXPECT_THAT(sitting.machine.reports.failures(), IsEmpty());
  EXPECT_EQ(takt::Save::load(saves() / "slot-0.save").frame(), 71);
}

// Ends the process in one of the system's ways while the fifth frame is drawn.
struct Ender final : takt::Scene<> {
  void draw(takt::Canvas& canvas) const override {
    if (canvas.moment().frame >= 5) end();
  }
  static inline std::function<void()> end;
};

TEST_F(HostSlots, HoweverTheSystemEndsTheGameItIsSavedFirst) {
  takt::Game game{.name = "quest", .size{96, 54}};
  game.scenes.add<Ender>("ender");
  const auto terminate = [] {
    SDL_Event event{.type = SDL_APP_TERMINATING};
    SDL_PushEvent(&event);
    _exit(0);
  };
  for (const std::function<void()>& end : std::initializer_list<std::function<void()>>{
           [] { std::raise(SIGHUP); }, [] { std::raise(SIGPIPE); }, [] { std::exit(0); }, terminate}) {
    remove_all(saves());
    Ender::end = end;
    const pid_t child = fork();
    if (child == 0) {
      for (const int signal : {SIGHUP, SIGPIPE}) static_cast<void>(std::signal(signal, SIG_DFL));
      _exit(run({}, game, {.keep_saves = true}).status);
    }
    waitpid(child, nullptr, 0);
    EXPECT_GE(takt::Save::load(saves() / "slot-0.save").frame(), 5);
  }
}

TEST_F(HostSlots, ClosingTheWindowSavesAndAScenesLoadStartsANewSession) {
  walk_and_close_the_window();
  takt::host::Flags flags;
  flags.record = "a.replay";
  Sitting second{quest::game(), flags};
  second.choose_continue();
  EXPECT_EQ(second.shared().x, 25);
  EXPECT_EQ(second.solo.session().first_frame(), 26);

  second.play(5, quest::holding({Action::right}));
  second.solo.finish();
  flags.replay = std::exchange(flags.record, {});
  Sitting replayed{quest::game(), flags};
  while (!replayed.solo.over()) replayed.play(1);
  EXPECT_EQ(replayed.shared().x, 30);
}

TEST_F(HostSlots, AfterALoadThatFailsTheOldGameGoesOnAndHearsWhy) {
  walk_and_close_the_window();
  takt::Game picky = quest::game();
  picky.resume = [](takt::Simulation&, const takt::Checkpoint&) { throw takt::Error{"No such floor."}; };
  Sitting second{picky};
  second.choose_continue();
  ASSERT_TRUE(second.shared().result);
  EXPECT_EQ(second.shared().result->code, takt::SaveCode::cannot_load);
  EXPECT_EQ(second.machine.banner(), words_for(takt::SaveCode::cannot_load));
  EXPECT_THAT(second.machine.reports.failures(), IsEmpty());
}

inline int tracked_starts = 0;

TEST_F(HostSlots, ALoadBeginsWithTheFirstValuesOfTrackedVariables) {
  takt::Game game = quest::game();
  game.prepare = [](takt::World& world) { world.track(tracked_starts); };
  game.start = [](takt::Simulation&) { ++tracked_starts; };
  walk_and_close_the_window(game);
  const int at_the_save = std::exchange(tracked_starts, 0);

  Sitting second{game};
  second.choose_continue();
  EXPECT_EQ(tracked_starts, at_the_save);
}

}  // namespace host_test::saving
