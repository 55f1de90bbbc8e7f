#include <gmock/gmock.h>

#include <thread>

#include "saves/errand.hpp"
#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/detail/saves/files.hpp"

#ifdef __linux__
#include "support/full_disk.hpp"
#endif

namespace playthrough_test {

using namespace errand;
using enum Order;
using takt::SaveCode;
using testing::ElementsAre;
using testing::IsEmpty;

struct Playthroughs : testing::Test {
  [[nodiscard]] std::vector<std::string> names(int version = 1) const { return names_in(folder, version); }
  void play_new(int mark, int frames = 0) const { Copy{folder}.order(new_game, mark).wait(frames).quit(); }

  ScratchFile scratch;
  std::filesystem::path folder = scratch.path;
};

TEST_F(Playthroughs, ANewOneSetsTheOldOneAsideAndLoadingThatSwapsThem) {
  play_new(1);
  play_new(2);
  EXPECT_THAT(names(), ElementsAre("2", "1"));
  Copy{folder}.load_aside("1").order(bite, 3).quit();
  EXPECT_THAT(names(), ElementsAre("3", "2"));
  EXPECT_EQ(Copy{folder}.order(load, 0).hero().health, 999);
}

TEST_F(Playthroughs, SoDoesOneThatBeginsInTheSameWorldWithOrWithoutACheckpoint) {
  Copy copy{folder};
  copy.order(new_game, 1).order(bite, 2).order(Order::pause).order(leave).order(new_game, 3);
  EXPECT_THAT(names(), ElementsAre("3", "2"));
  copy.order(Order::pause).order(leave).order(enter).order(bite, 4).quit();
  EXPECT_THAT(names(), ElementsAre("4", "3", "2"));
}

TEST_F(Playthroughs, TheLastFiveStayAsideAndTheLongest) {
  play_new(1);
  play_new(2, 50);
  for (int mark = 3; mark <= 10; ++mark) play_new(mark);
  EXPECT_THAT(names(), ElementsAre("10", "9", "8", "7", "6", "5", "2"));
}

TEST_F(Playthroughs, LoadingOneSlotAgainAndAgainPushesNoOtherOut) {
  play_new(1);
  Copy copy{folder};
  copy.order(new_game, 2).wait(50).order(save, 1);
  for (int mark = 3; mark <= 12; ++mark) copy.order(load, 1).order(bite, mark).order(checkpoint);
  EXPECT_EQ(names().front(), "12");
  EXPECT_EQ(names().back(), "1");
  EXPECT_LE(names().size(), 8U);
}

TEST_F(Playthroughs, AForgottenCopyGoesAsideAndSaysSoOnce) {
  Copy forgotten{folder};
  forgotten.order(new_game, 1);
  Copy{folder}.order(load, 0).order(bite, 2).quit();
  forgotten.order(bite, 3).order(checkpoint);
  EXPECT_THAT(forgotten.news(), ElementsAre(SaveCode::went_aside));
  forgotten.order(bite, 4).quit();
  EXPECT_THAT(forgotten.news(), IsEmpty());
  EXPECT_THAT(names(), ElementsAre("2", "4"));
}

TEST_F(Playthroughs, AWinErasesItsOwnAutosaveAndNoOther) {
  Copy winner{folder};
  winner.order(new_game, 1);
  play_new(2);
  EXPECT_TRUE(winner.order(Order::erase, 0).shared().result->done());
  EXPECT_THAT(names(), ElementsAre("2"));
  Copy{folder}.order(load, 0).order(Order::erase, 0);
  EXPECT_THAT(names(), ElementsAre("none"));
}

TEST_F(Playthroughs, ATitleSeesWhatAnotherCopySaves) {
  Copy waiting{folder};
  play_new(1);
  EXPECT_TRUE(waiting.wait(7).saves().slot(0));
}

TEST_F(Playthroughs, TwoCopiesThatSaveAtOnceBothSucceed) {
  const auto climb = [&](int first) {
    Copy copy{folder};
    copy.order(new_game, first);
    for (int mark = first + 1; mark <= first + 30; ++mark) {
      copy.order(bite, mark).order(checkpoint).order(save, 1);
      EXPECT_TRUE(copy.shared().result->done());
      EXPECT_EQ(copy.store.failure_code(), SaveCode::none);
    }
  };
  std::jthread other{climb, 100};
  climb(200);
  other.join();
  EXPECT_THAT(names(), testing::UnorderedElementsAre("130", "230"));
}

TEST_F(Playthroughs, AScriptChangesNothingAndTheHandAfterItSavesAside) {
  play_new(1);
  Copy copy{folder};
  copy.store.set_by_hand(false);
  copy.order(load, 0).order(bite, 2).order(checkpoint).order(offer, 5);
  for (const Order change : {save, Order::erase})
    EXPECT_EQ(copy.order(change, 0).shared().result->code, SaveCode::not_by_hand);
  copy.quit();
  EXPECT_THAT(names(), ElementsAre("1"));
  EXPECT_FALSE(Copy{folder}.saves().best(best_time));

  copy.store.set_by_hand(true);
  copy.order(bite, 3).order(save, 1).quit();
  EXPECT_THAT(names(), ElementsAre("1", "3"));
  EXPECT_EQ(Copy{folder}.order(load, 1).hero().mark, 3);
  copy.order(Order::erase, 0);
  EXPECT_THAT(names(), ElementsAre("1"));
}

TEST_F(Playthroughs, ASaveThatTheLoopLoadsByItselfReplacesOnlyItself) {
  const ScratchFile friends;
  Copy{friends.path}.order(new_game, 7);
  play_new(1);
  for (const auto& from : {friends.path, folder}) {
    Copy copy{folder};
    copy.load(takt::Save::load(from / "slot-0.save"));
    copy.order(bite, copy.hero().mark + 1).quit();
  }
  EXPECT_THAT(names(), ElementsAre("2", "8"));
}

TEST_F(Playthroughs, ACheckpointThatTheGameCannotStartFromIsNotSaved) {
  for (const Order bad : {poison, trap, fault}) {
    Copy copy{folder};
    copy.order(names().front() == "none" ? new_game : load, 0);
    EXPECT_THROW(copy.order(bite, 2).order(bad), takt::Fault);
    copy.quit();
    EXPECT_THAT(names(), ElementsAre("0"));
    EXPECT_TRUE(Copy{folder}.order(load, 0).shared().report);
  }
}

TEST_F(Playthroughs, BeforeItsFirstCheckpointAGameTakesOnlyAnEmptySlot) {
  takt::Game plain = game();
  plain.progress = {};
  for (int mark = 1; mark <= 2; ++mark) Copy{folder, plain}.order(enter).order(bite, mark).quit();
  EXPECT_THAT(names(), ElementsAre("1", "2"));
  Copy{folder}.order(enter).order(bite, 3).quit();  // its progress says that it has begun
  EXPECT_THAT(names(), ElementsAre("3", "1", "2"));
}

TEST_F(Playthroughs, TimeInMenusIsNotTimePlayed) {
  Copy first{folder};
  first.wait(100).order(new_game, 1).wait(7).order(Order::pause).wait(100).quit();
  EXPECT_EQ(Copy{folder}.saves().slot(0)->played.count(), 2);
  Copy{folder}.wait(100).order(load, 0).wait(1).order(checkpoint).quit();
  EXPECT_NEAR(Copy{folder}.saves().slot(0)->played.count(), 3, 0.21);
}

TEST_F(Playthroughs, ANewerVersionsSaveStaysAndTheOlderGameIsSavedBesideIt) {
  Copy{folder, game(2)}.order(new_game, 1);
  const std::string newer = bytes_of_file(folder / "slot-0.save");
  Copy copy{folder};
  EXPECT_EQ(copy.saves().slot(0)->code, SaveCode::newer);
  for (const Order refused : {load, Order::erase})
    EXPECT_EQ(copy.order(refused, 0).shared().result->code, SaveCode::newer);
  EXPECT_EQ(copy.order(new_game, 2).order(save, 0).shared().result->code, SaveCode::none);
  EXPECT_EQ(bytes_of_file(folder / "slot-0.save"), newer);
  EXPECT_THAT(names(2), ElementsAre("1", "by hand"));
}

TEST_F(Playthroughs, APageThatClosesParksItsSaveForTheNextVisit) {
  bool held = true;
  {
    Copy page{{.folder = folder, .try_lock = [&] { return held; }}};
    page.order(new_game, 1);
    held = false;
    page.order(bite, 2).order(offer, 9).quit();
    EXPECT_EQ(takt::Save::load(folder / "slot-0.save").name, "1");
  }
  EXPECT_THAT(names(), ElementsAre("2"));
  EXPECT_EQ(Copy{folder}.saves().best(best_time)->number, 9);
}

TEST_F(Playthroughs, AnExportBringsEverythingToAnotherFolderAndReplacesNothing) {
  play_new(1);
  Copy source{folder};
  std::string bytes;
  source.order(new_game, 2).order(save, 1).order(offer, 9).store.export_saves([&](std::string given) {
    bytes = std::move(given);
  });
  source.wait(1);

  const ScratchFile other;
  Copy target{other.path};
  target.order(new_game, 3);
  for (int time = 0; time < 2; ++time) {
    target.store.import_saves(bytes);
    EXPECT_THAT(target.wait(2).news(), ElementsAre(SaveCode::imported));
    EXPECT_THAT(names_in(other.path), ElementsAre("2", "3", "1"));
  }
  EXPECT_EQ(target.saves().slot(1)->name, "by hand");
  EXPECT_EQ(target.saves().best(best_time)->number, 9);

  Copy{folder, game(2)}.order(new_game, 4);
  for (const auto& [bad, code] : {std::pair{bytes.substr(1), SaveCode::damaged},
                                  {bytes_of_file(folder / "slot-0.save"), SaveCode::newer}}) {
    target.store.import_saves(bad);
    EXPECT_THAT(target.wait(2).news(), ElementsAre(code));
    EXPECT_THAT(names_in(other.path), ElementsAre("2", "3", "1"));
  }
}

TEST_F(Playthroughs, ABestOutlastsThemAndNoCopyMakesItWorse) {
  Copy slow{folder};
  slow.order(new_game, 1);
  Copy{folder}.order(new_game, 2).order(offer, 10).order(Order::erase, 0).quit();
  slow.order(offer, 20).order(checkpoint).quit();
  EXPECT_EQ(slow.wait(1).saves().best(best_time)->number, 10);
  const Copy later{folder};
  EXPECT_EQ(later.saves().best(best_time)->number, 10);
  EXPECT_EQ(later.saves().best(best_time)->text, "Zoë");

  remove_all(folder);
  takt::Simulation simulation{game()};
  takt::Session replayed{simulation, {.check = true, .replay = later.session().recording()}};
  replayed.step();
  EXPECT_EQ(simulation.saves().best(best_time)->number, 10);
}

TEST_F(Playthroughs, ADamagedFileOfBestsIsSetAside) {
  create_directory(folder);
  std::ofstream{folder / "bests"} << "rubbish";
  Copy copy{folder};
  EXPECT_THAT(copy.order(offer, 3).news(), ElementsAre(SaveCode::bests_damaged));
  EXPECT_EQ(bytes_of_file(folder / "bests.damaged-1"), "rubbish");
  EXPECT_EQ(Copy{folder}.saves().best(best_time)->number, 3);
}

TEST(Bests, LastOverCheckpointsWithNoStoreAndRewind) {
  takt::Simulation simulation{game()};
  simulation.step(input_of(offer, 8));
  const takt::Snapshot early = simulation.world().snapshot();
  for (const takt::Input& input : {input_of(offer, 5), input_of(offer, 6), input_of(new_game)})
    simulation.step(input);
  EXPECT_EQ(simulation.saves().best(best_time)->number, 5);
  simulation.world().restore(early);
  EXPECT_EQ(simulation.saves().best(best_time)->number, 8);
}

#ifdef __linux__

TEST_F(Playthroughs, AFullDiskIsToldAtTheTitleAndTheSaveIsTriedAgain) {
  play_new(1);
  std::optional<FullDisk> full{std::in_place};
  Copy copy{folder};
  const SaveCode at_the_title = copy.saves().failure_code();
  const SaveCode in_play = copy.order(new_game, 2).order(offer, 4).wait(20).store.failure_code();
  full.reset();
  EXPECT_EQ(at_the_title, SaveCode::disk_full);
  EXPECT_EQ(in_play, SaveCode::disk_full);
  EXPECT_THAT(names(), ElementsAre("1"));
  EXPECT_EQ(copy.wait(12).saves().failure(), "");
  EXPECT_THAT(names(), ElementsAre("2", "1"));
  EXPECT_EQ(Copy{folder}.saves().best(best_time)->number, 4);
}

TEST_F(Playthroughs, ACopyThatIsStuckWithTheLockCostsNoSave) {
  {
    Copy copy{folder};
    copy.order(new_game, 1).order(bite, 2);
    const takt::detail::FolderLock stuck{folder};
    copy.quit();
    EXPECT_EQ(takt::Save::load(folder / "slot-0.save").name, "1");
  }
  EXPECT_THAT(names(), ElementsAre("2"));
}

#endif

using Progress = Playthroughs;

TEST_F(Progress, APatchThatNoWatchSeesLoadsTheSavedHealthAndDiscardsNothing) {
  Copy{folder}.order(new_game, 1).order(bite, 2).quit();
  const std::string original = bytes_of_file(folder / "slot-0.save");
  Copy patched{folder, game(5)};
  EXPECT_EQ(patched.order(load, 0).hero().health, 999);
  EXPECT_TRUE(patched.shared().report->from_progress);
  EXPECT_THAT(patched.news(), ElementsAre(SaveCode::from_progress, SaveCode::replayed_game_aside));
  patched.order(bite, 3).quit();
  EXPECT_THAT(names(5), ElementsAre("3", "2", "2"));
  EXPECT_EQ(bytes_of_file(folder / "aside-101.save"), original);
  EXPECT_EQ(Copy(folder, game(5)).order(load_aside, 100).hero().health, 995);
}

TEST_F(Progress, ANewWatchCostsOnlyThePlaceInTheScene) {
  Copy{folder}.order(new_game, 1).order(bite, 2).quit();
  takt::Game watched = game();
  watched.prepare = [](takt::World& world) { world.watch("new", [] { return 1; }); };
  Copy copy{folder, watched};
  EXPECT_EQ(copy.order(load, 0).hero().mark, 2);
  EXPECT_EQ(copy.shared().report, (takt::LoadReport{.game_version = 1, .from_progress = true}));
  copy.order(bite, 3).quit();
  EXPECT_EQ(Copy(folder, watched).order(load, 0).shared().report, takt::LoadReport{.game_version = 1});
}

TEST_F(Progress, APatchThatChangesNothingSoFarLoadsInFull) {
  Copy{folder}.order(new_game, 1).wait(20).quit();
  EXPECT_EQ(Copy(folder, game(2)).order(load, 0).shared().report, takt::LoadReport{.game_version = 1});
}

TEST_F(Progress, ItsLastValueStandsWhileItSaysNotNow) {
  Copy{folder}.order(new_game, 1).order(bite, 2).wait(5).order(cutscene, 1).order(bite, 3).wait(20).quit();
  EXPECT_EQ(Copy{folder}.order(load, 0).hero().health, 998);
  Copy patched{folder, game(2)};
  EXPECT_EQ(patched.order(load, 0).hero().health, 999);
  EXPECT_GT(patched.shared().report->frames_lost, 20);
}

TEST_F(Progress, IsThatOfTheGameAndNotOfTheTitleThatAMenuLeavesFor) {
  Copy{folder}.order(new_game, 1).order(bite, 2).order(Order::pause).order(leave).order(bite, 3).quit();
  const Hero hero = Copy(folder, game(2)).order(load, 0).hero();
  EXPECT_EQ(std::pair(hero.mark, hero.health), std::pair(2, 999));
}

TEST_F(Progress, IsAutosavedEachMinute) {
  Copy copy{folder};
  copy.order(new_game, 1).order(bite, 2).wait(60 * 5);
  EXPECT_THAT(names(), ElementsAre("2"));
}

TEST_F(Progress, OneThatTheGameRefusesGivesWayToTheCheckpoint) {
  Copy copy{folder};
  takt::Save spoilt = takt::Save::of(copy.order(new_game, 1).order(bite, 2).session());
  spoilt.progress->value.clear();
  copy.load(spoilt);
  EXPECT_EQ(copy.wait(1).hero().mark, 1);
}

TEST_F(Progress, WithoutItAPatchedGameLoadsAndThePlayerIsTold) {
  takt::Game before = game();
  takt::Game after = game(2);
  before.progress = after.progress = {};
  Copy{folder, before}.order(enter).order(bite, 1).quit();
  Copy patched{folder, after};
  EXPECT_THAT(patched.order(load, 0).news(), ElementsAre(SaveCode::unproven));
  patched.order(bite, 2).quit();
  EXPECT_THAT(names(2), ElementsAre("2", "1"));
}

TEST_F(Progress, LetsAGameBeSavedHoweverLongAgoItsCheckpointWas) {
  Copy copy{folder};
  takt::Save endless = takt::Save::of(copy.order(new_game, 1).order(bite, 2).session());
  endless.replay.inputs.repeat(200'000'000);
  endless.progress->frame = endless.frame();
  copy.load(takt::Save::decode(endless.encode()));
  EXPECT_EQ(copy.wait(1).hero().mark, 2);
  EXPECT_GT(copy.session().frame(), 200'000'000);
}

TEST(ProgressMisuse, NamesItsCure) {
  takt::Game without = game();
  without.resume = {};
  EXPECT_ERROR(takt::Simulation{without}, "Game::resume");
  takt::Game failing = game();
  failing.progress = [](const auto&) -> std::vector<std::byte> { throw takt::Error{"No idea."}; };
  takt::Simulation simulation{failing};
  EXPECT_ERROR(simulation.step(input_of(enter)), "Game::progress");
}

}  // namespace playthrough_test
