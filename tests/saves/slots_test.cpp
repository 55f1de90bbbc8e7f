#include <gtest/gtest.h>

#include <map>

#include "saves/quest.hpp"
#include "saves/save_file.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"

#ifdef __linux__
#include <unistd.h>

#include "support/full_disk.hpp"
#endif

namespace slots_test {

using namespace quest;
using Outcome = takt::SaveResult::Outcome;
using Played = quest::Run;
using testing::HasSubstr;
namespace fs = std::filesystem;

void overwrite(const fs::path& file, std::string_view bytes) {
  std::ofstream{file, std::ios::binary} << bytes;
}

struct Slots : testing::Test {
  [[nodiscard]] takt::SaveStoreOptions folder() const { return {.folder = scratch.path, .threaded = false}; }
  [[nodiscard]] fs::path file(const char* name) const { return scratch.path / name; }

  [[nodiscard]] std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    if (!exists(scratch.path)) return all;
    for (const auto& entry : fs::directory_iterator{scratch.path})
      all[entry.path().filename()] = bytes_of_file(entry.path());
    return all;
  }

  void climb_to(int floor, const takt::Game& played = game()) const {
    Machine machine{folder(), played};
    machine.tap(Action::confirm);
    while (machine.shared().progress.floor < floor) machine.tap(Action::up);
  }

  [[nodiscard]] std::unique_ptr<Played> continued(Action choice = Action::down) const {
    Machine machine{folder()};
    machine.tap(choice);
    return std::move(machine.run);
  }

  // Each way of saving fails with this cause, the game plays on, and no file changes.
  void expect_saves_to_fail(takt::SaveCode code, const char* cause) const {
    const auto before = files();
    Machine machine{folder()};
    machine.tap(Action::confirm);
    EXPECT_EQ(machine.saves().failure(), words_for(code));
    machine.tap(Action::down);
    EXPECT_EQ(machine.shared().result->outcome, Outcome::failed);
    EXPECT_EQ(machine.shared().result->code, code);
    machine.play(2, holding({Action::right}));
    EXPECT_EQ(machine.shared().x, 2);
    EXPECT_ERROR(machine.store.quit(machine.run->session), cause);
    EXPECT_ERROR(takt::Save::of(machine.run->session).save(file("slot-0.save")), cause);
    EXPECT_EQ(files(), before);
  }

  ScratchFile scratch;
};

TEST_F(Slots, AreListedWithNameTimeAndDateAndCanBeDeleted) {
  Machine machine{{.folder = scratch.path, .autosave = false, .threaded = false}};
  machine.tap(talk);
  EXPECT_TRUE(machine.saves().available());
  EXPECT_TRUE(machine.saves().slots().empty());
  machine.play(56);
  machine.tap(Action::pause);
  const auto before = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  machine.tap(Action::confirm);
  ASSERT_EQ(machine.saves().slots().size(), 1U);
  const takt::SaveSlot& slot = *machine.saves().slot(1);
  EXPECT_EQ(slot.name, "Zoë");
  EXPECT_EQ(slot.played, takt::Seconds{1});
  EXPECT_TRUE(slot.date >= before && slot.date <= std::chrono::system_clock::now());

  machine.tap(talk);
  machine.tap(Action::down);
  EXPECT_TRUE(machine.saves().slot(1)->has_previous);
  machine.tap(Action::pause);
  machine.tap(Action::left);
  EXPECT_TRUE(machine.shared().result->done());
  EXPECT_EQ(machine.saves().slot(1), nullptr);
  EXPECT_TRUE(files().empty());
}

TEST_F(Slots, SaveAndQuitFromAMenuLoadsBackInTheGame) {
  Machine machine{folder()};
  machine.tap(Action::confirm);
  machine.play(5, holding({Action::right}));
  machine.tap(Action::pause);
  machine.tap(Action::confirm);
  machine.play(6, holding({Action::right}));  // which loads, and is still held afterwards
  EXPECT_EQ(machine.shared().x, 10);
  EXPECT_EQ(machine.shared().jumps, 1);
  EXPECT_FALSE(machine.saves().slot(1)->has_previous);
}

TEST_F(Slots, ATaskThatWaitedForItsSaveLearnsOfTheLoad) {
  Machine machine{folder()};
  machine.tap(Action::confirm);
  machine.tap(Action::down);
  EXPECT_TRUE(machine.shared().result->done());
  const auto before = files();
  EXPECT_EQ(continued(Action::right)->shared().result->outcome, Outcome::loaded);
  EXPECT_EQ(files(), before);
}

TEST_F(Slots, QuittingAutosavesByTheWindowOrByAMenuButNotFromTheTitle) {
  for (const bool by_menu : {false, true}) {
    Machine machine{folder()};
    machine.tap(Action::confirm);
    machine.play(by_menu ? 5 : 6, holding({Action::right}));
    machine.tap(Action::pause);
    if (by_menu) machine.tap(Action::down);
    machine.store.quit(machine.run->session);

    Machine look{folder()};
    look.play(10);
    look.store.quit(look.run->session);

    const auto loaded = continued();
    loaded->play(10, holding({Action::right}));
    EXPECT_EQ(loaded->shared().x, by_menu ? 15 : 16);
  }
}

TEST_F(Slots, TheAutosaveBeforeTheLastCanStillBeLoaded) {
  climb_to(3);
  EXPECT_EQ(continued()->shared().progress.floor, 3);
  EXPECT_EQ(continued(Action::left)->shared().progress.floor, 2);
}

TEST_F(Slots, WithTheNewestAllZerosTheOneBeforeLoadsAndStays) {
  climb_to(3);
  const std::string good = bytes_of_file(file("slot-0.previous.save"));
  const std::string zeros(file_size(file("slot-0.save")), '\0');
  overwrite(file("slot-0.save"), zeros);
  const auto loaded = continued();
  EXPECT_EQ(loaded->shared().progress.floor, 2);
  EXPECT_TRUE(loaded->shared().report->newest_lost);

  climb_to(1);
  EXPECT_EQ(bytes_of_file(file("aside-100.save")), good);
  EXPECT_EQ(bytes_of_file(file("slot-0.previous.save")), good);
  EXPECT_EQ(bytes_of_file(file("slot-0.save.damaged-1")), zeros);
  EXPECT_EQ(continued()->shared().progress.floor, 1);
}

TEST_F(Slots, ANewerVersionsSaveIsRefusedAsNewerAndNotSavedOver) {
  climb_to(2, game(2));
  const auto before = files();
  Machine machine{folder()};
  machine.tap(Action::down);
  EXPECT_THAT(machine.shared().result->cause.c_str(), HasSubstr("newer version"));
  EXPECT_THAT(machine.saves().slot(0)->problem.c_str(), HasSubstr("newer version"));
  EXPECT_ERROR(machine.run->save().save(file("slot-0.save")), "left as it is");
  EXPECT_EQ(files(), before);
}

TEST_F(Slots, ALoadThatFailsReachesTheSceneThatAsked) {
  Machine machine{folder()};
  machine.tap(Action::right);
  EXPECT_EQ(machine.shared().result->cause, "There is no such save.");
  machine.tap(talk);
  machine.tap(Action::right);
  machine.tap(Action::down);

  Machine patched{folder(), game(2, 5)};
  patched.tap(Action::right);
  EXPECT_THAT(patched.shared().result->cause.c_str(), HasSubstr("no checkpoint"));
}

TEST_F(Slots, AReplayPlaysTheSameWhateverIsInTheSlotsAndWritesNothing) {
  climb_to(3);
  Machine machine{folder()};
  machine.tap(Action::down);
  machine.tap(Action::up);
  machine.tap(Action::down);
  remove_all(scratch.path);
  climb_to(1);

  const auto before = files();
  Machine again{folder(), game(), {.replay = machine.run->session.recording()}};
  while (again.run->session.replaying()) again.play(1);
  again.store.quit(again.run->session);
  EXPECT_EQ(again.run->simulation.checksum(), machine.run->simulation.checksum());
  EXPECT_EQ(again.shared().progress.floor, 4);
  EXPECT_TRUE(again.shared().result->done());
  EXPECT_EQ(files(), before);
}

TEST_F(Slots, ACheckpointIsWrittenOnceUnderTheCheckAndAcrossRewinds) {
  int writes = 0;
  takt::SaveStoreOptions counting = folder();
  counting.flush = [&] {
    ++writes;
    return "";
  };
  Machine machine{counting, game(), {.check = true}};
  machine.play(3);
  machine.tap(Action::confirm);
  machine.play(70);
  machine.run->session.seek(2);
  machine.run->session.seek(50);
  machine.run->session.seek(3);
  machine.tap(Action::confirm);
  EXPECT_EQ(writes, 1);
}

TEST_F(Slots, TheGameHearsOfASaveOnlyOnceItIsFlushed) {
  std::optional<std::string> answer;
  takt::SaveStoreOptions browser = folder();
  browser.flush = [&] { return answer; };
  Machine machine{browser};
  machine.tap(talk);
  machine.tap(Action::down);
  machine.play(20);
  EXPECT_FALSE(machine.shared().result);
  EXPECT_FALSE(machine.store.flushed());
  answer = "No room.";
  machine.play(1);
  EXPECT_EQ(machine.shared().result->cause, "No room.");
  EXPECT_TRUE(machine.store.flushed());
}

TEST_F(Slots, ARewindIntoTheWaitDoesNotDoTheWorkAgain) {
  Machine machine{folder()};
  machine.tap(talk);
  machine.tap(Action::down);
  machine.run->session.seek(5);
  machine.play(3);
  EXPECT_EQ(machine.shared().result->code, takt::SaveCode::interrupted);
  EXPECT_FALSE(machine.saves().slot(1)->has_previous);
}

TEST_F(Slots, WorkOnAnotherThread) {
  Machine machine{{.folder = scratch.path}};
  machine.tap(Action::confirm);
  for (int floor = 1; floor < 6; ++floor) machine.tap(Action::up);
  machine.tap(Action::down);
  machine.store.finish();
  machine.play(1);
  EXPECT_TRUE(machine.shared().result->done());
  EXPECT_EQ(continued()->shared().progress.floor, 6);
}

TEST_F(Slots, WithNoStoreCallsFailAtOnceAndANetworkGameStillAutosaves) {
  takt::SaveStore store{game(), folder()};
  Played run;
  run.play(1, holding({Action::down}));
  EXPECT_THAT(run.shared().result->cause.c_str(), HasSubstr("not available"));
  run.play(1, holding({Action::confirm}));
  store.autosave_confirmed(run.simulation);
  store.finish();
  EXPECT_EQ(takt::Save::load(file("slot-0.save")).checksum, run.simulation.checksum());
  EXPECT_EQ(continued()->shared().progress.floor, 1);
}

#ifdef __linux__

TEST_F(Slots, WithRoomFor100BytesEachSaveFailsAndNothingChanges) {
  climb_to(2);
  const FullDisk full{100};
  expect_saves_to_fail(takt::SaveCode::disk_full, "File too large");
}

TEST_F(Slots, InAReadOnlyFolderEachSaveFailsAndNothingChanges) {
  climb_to(2);
  const uid_t user = geteuid();
  if (user == 0 && seteuid(65534) != 0)
    GTEST_SKIP() << "Root may write anywhere, and there is no other user.";
  if (user != 0) permissions(scratch.path, fs::perms::owner_write, fs::perm_options::remove);
  const auto undo = takt::defer([&] {
    EXPECT_EQ(seteuid(user), 0);
    permissions(scratch.path, fs::perms::owner_write, fs::perm_options::add);
  });
  expect_saves_to_fail(takt::SaveCode::forbidden, "Permission denied");
  EXPECT_EQ(continued()->shared().progress.floor, 2);
}

#endif

takt::Save sample() {
  Played run;
  run.tap(Action::confirm);
  run.play(70, holding({Action::right}));
  takt::Save save = takt::Save::of(run.session);
  save.name = "Zoë";
  return save;
}

void decode(std::string_view bytes) { static_cast<void>(takt::Save::decode(bytes)); }

TEST(SaveFile, ComesBackAsItWasWritten) {
  const takt::Save save = sample();
  const ScratchFile file{""};
  save.save(file.path);
  save.save(file.path);
  EXPECT_EQ(takt::Save::load(file.path), save);
}

TEST(SaveFile, CutOffOrChangedAnywhereIsRefused) {
  const std::string bytes = sample().encode();
  for (std::size_t at = 1; at < bytes.size(); ++at) {
    EXPECT_ERROR(decode(bytes.substr(0, at)), "cut off");
    std::string changed = bytes;
    changed[at] ^= 4;
    EXPECT_ERROR(decode(changed), at < 8 ? "not a Takt save" : "damaged");
  }
  EXPECT_ERROR(decode(""), "empty");
  EXPECT_ERROR(decode(bytes + "\n"), "more follows");
  EXPECT_ERROR(decode("TAKTPLAY"), "a replay, not a save");
}

TEST_F(Slots, ALaterFormatIsRefusedAndLeftAlone) {
  const std::string later = bytes_of_file(TAKT_SOURCE_DIR "/tests/saves/later_format.save");
  EXPECT_ERROR(decode(later), "format version 99");
  create_directory(scratch.path);
  overwrite(file("slot-0.save"), later);
  climb_to(2);
  EXPECT_EQ(bytes_of_file(file("slot-0.save")), later);
  EXPECT_EQ(takt::Save::load(file("aside-101.save")).replay.header.start->value.at(0), std::byte{2});
}

TEST_F(Slots, FramesThatWentRoundTheSessionOrTheStoreAreNotLostInSilence) {
  Played run{game()};
  run.play(1, holding({Action::confirm}));
  run.play(3);
  EXPECT_ERROR(takt::SaveStore(game(), folder()).quit(run.session), "this SaveStore ran no frame");
  run.simulation.step();
  EXPECT_ERROR(static_cast<void>(takt::Save::of(run.session)), "recorded only up to frame 4");
}

TEST(SaveFile, IsNotTakenForAReplay) {
  const ScratchFile file{sample().encode()};
  EXPECT_ERROR(static_cast<void>(takt::Replay::load(file.path)), "this is a save, not a replay");
}

TEST(SaveFile, DoesNotReplaceAnotherKindOfFile) {
  const ScratchFile file{"my notes"};
  EXPECT_ERROR(sample().save(file.path), "not a Takt save");
  EXPECT_EQ(bytes_of_file(file.path), "my notes");
}

TEST(SaveFile, ASmallOneCannotAskForEndlessWork) {
  takt::Save save = sample();
  const auto forged = [&] {
    std::ostringstream body;
    body << std::string(5, '\0');
    save.replay.write(body);
    takt::detail::Envelope first_format = takt::detail::save_envelope;
    first_format.version = 1;
    return first_format.sealed(body.str());
  };
  save.replay.inputs.repeat(20'000);
  EXPECT_ERROR(static_cast<void>(save.encode()), "needs a checksum");
  EXPECT_ERROR(decode(forged()), "needs a checksum");

  for (std::int64_t frame = 5000; frame <= 20'000; frame += 5000) save.replay.checksums[frame] = 0;
  takt::Simulation simulation{game(), {.seed = 7}};
  takt::SaveLoader loader{simulation, takt::Save::decode(forged())};
  int frames = 0;
  EXPECT_TRUE(loader.advance([&] { return ++frames > 0; }));
  EXPECT_LE(frames, 5000);
}

TEST(SaveFile, HoldsMoreThanADayOfInput) {
  takt::Save save = sample();
  for (; save.frame() < 5'200'000; save.replay.checksums[save.frame()] = 0) save.replay.inputs.repeat(10'000);
  EXPECT_EQ(takt::Save::decode(save.encode()).frame(), save.frame());
}

struct Namer : takt::Scene<Shared> {
  Task<> run() override {
    takt::string name;
    for (const int slot : {1, 2}) {
      for (int letter = 0; letter < (slot == 1 ? 86 : 1000); ++letter) name += "名";
      shared().result = co_await saves().save(slot, name);
    }
    co_await takt::forever();
  }
};

TEST_F(Slots, ALongNameIsSavedAndAnEndlessOneIsCutBetweenLetters) {
  takt::Game naming{.name = "naming"};
  naming.scenes.add<Namer>("namer");
  Machine machine{folder(), naming};
  machine.play(5);
  EXPECT_EQ(machine.saves().slot(1)->name.size(), 86U * 3);
  EXPECT_EQ(machine.saves().slot(2)->name.size(), 341U * 3);
}

}  // namespace slots_test
