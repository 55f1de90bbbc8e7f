#include <random>

#include "games/play.hpp"
#include "support/errors.hpp"
#include "support/recording_canvas.hpp"
#include "support/scratch_file.hpp"
#include "takt/saves.hpp"
#include "takt/session.hpp"
#include "tower/game.hpp"
#include "tower/shared.hpp"

namespace tower_test {

takt::Game whole_game() { return tower::game(TAKT_SOURCE_DIR "/games/tower"); }

// The game with this map for each level.
takt::Game on_map(const std::string& map) {
  takt::Game game = whole_game();
  const ScratchFile file{"name: Test\n" + map};
  game.start = [level = tower::load_level(file.path)](takt::Simulation& simulation) {
    simulation.shared<tower::Shared>().levels.fill(level);
  };
  return game;
}

constexpr double standing = 4 * 32 - 14;  // the hero's y on these maps' floor
const std::string sky = "............\n............\n...........d\n";

TEST(Tower, TheWalkthroughWinsAndTypesAName) {
  Play play{whole_game()};
  EXPECT_EQ(play.run_to(600)["won"], 0);
  EXPECT_EQ(play.run_out()["won"], 1);
  EXPECT_EQ(play.simulation.shared<tower::Shared>().best_name, "Zoë");
  EXPECT_EQ(play.simulation.world().constants().size(), 4);
}

TEST(Tower, AJumpWorksForSixFramesAfterTheLedge) {
  const takt::Game game = on_map(sky + "@...........\n##..........");
  const std::string script = "1 tap confirm\n10 press right\n";
  Play walk{game, script};
  for (walk.run_to(10); walk["hero.y"] == standing && walk.frame() < 100;) walk.step();
  const auto rises = [&](int late) {
    Play play{game, script + std::to_string(walk.frame() + late) + " press jump"};
    return play.run_to(walk.frame() + 20)["hero.y"] < standing;
  };
  EXPECT_TRUE(rises(6));
  EXPECT_FALSE(rises(7));
}

TEST(Tower, AJumpIsKeptForSixFramesBeforeTheLanding) {
  const takt::Game game = on_map("@...........\n............\n...........d\n............\n############");
  Play drop{game, "1 tap confirm"};
  for (drop.run_to(2); drop["hero.y"] != standing && drop.frame() < 100;) drop.step();
  const auto rises = [&](int early) {
    Play play{game, "1 tap confirm\n" + std::to_string(drop.frame() + 1 - early) + " press jump"};
    return play.run_to(drop.frame() + 10)["hero.y"] < standing;
  };
  EXPECT_TRUE(rises(5));
  EXPECT_FALSE(rises(6));
}

TEST(Tower, AFerryCarriesAHeroWhoStandsStill) {
  Play play{on_map(sky + ".@..........\n.f----......"), "1 tap confirm"};
  const double start = play.run_to(30)["hero.x"];
  EXPECT_NEAR(play.run_to(150)["hero.x"], start + (4 * 32), 3);
  EXPECT_EQ(play["hero.y"], standing);
}

TEST(Tower, EachEnemyTakesAHeartFromAHeroWhoStandsStill) {
  for (const char* rows : {"......\n@..b.d\n", "..v...\n@....d\n", "......\n@..g.d\n"}) {
    Play play{on_map(rows + std::string{"######"}), "1 tap confirm"};
    EXPECT_EQ(play.run_to(20)["hero.hearts"], 3) << rows;
    EXPECT_EQ(play.run_to(100)["hero.hearts"], 2) << rows;
  }
}

TEST(Tower, APitCostsAHeartAndLeadsBackToTheLantern) {
  Play play{on_map(sky + "@.l.........\n####........"), "1 tap confirm\n2 press right\n60 release right"};
  EXPECT_EQ(play.run_to(150)["hero.hearts"], 2);
  EXPECT_EQ(play["hero.x"], 2.5 * 32);
}

TEST(Tower, APartnerWhoIsLeftBehindIsBroughtAlong) {
  Play play{on_map("@" + std::string(60, '.') + "d\n" + std::string(62, '#')),
            "1 tap down\n3 tap confirm\n4 press right\n200 release right"};
  EXPECT_LT(play.run_to(100)["partner.x"], 32);
  EXPECT_GT(play.run_to(300)["partner.x"], 500);
}

TEST(Tower, PauseSkipsTheDialogueAndOpensNoMenu) {
  Play play{on_map("keeper: One.\npip: Two.\n@k...d\n######"), "1 tap confirm\n90 tap pause\n90 press right"};
  const double start = play.run_to(89)["hero.x"];
  EXPECT_EQ(play["talking"], 1);
  EXPECT_EQ(play.run_to(130)["talking"], 0);
  EXPECT_GT(play["hero.x"], start);
}

TEST(Tower, ItsMenusTakeClicks) {
  Play play{whole_game(), "5 click 600 230\n10 click 150 300\n15 click 150 440\n20 click 150 230\n"};
  EXPECT_TRUE(play.run_to(19).simulation.in_menu());  // beside the rows, Options, and Back
  EXPECT_FALSE(play.run_to(25).simulation.in_menu());
}

TEST(Tower, ALevelReadsTheSameHoweverItIsTyped) {
  const tower::Level level =
      tower::parse_level("\xEF\xBB\xBF NAME : A b\r\n\r\nPip:Hi: you\r\n\t@.D \r\n###", "x");
  EXPECT_EQ(level.name, "A b");
  EXPECT_EQ(level.dialogue.at(0).words, "Hi: you");
  EXPECT_EQ(level.rows, (std::vector<std::string>{"@.d", "###"}));
}

TEST(Tower, ABadLevelNamesItsFileLineAndCause) {
  for (const auto& [text, message] : {std::pair{"", "x:1: The level has no name"},
                                      {"name: a\n@?d", "x:2: Column 2 is no tile"},
                                      {"name: a\n@.d\n\n##", "x:4: This row has 2 tiles"},
                                      {"name: a\n@.d\n.@.", "x:3: This is a second start"},
                                      {"name: a\n..d", "x:2: The map has no start"},
                                      {"name: a\n@..", "x:2: The map has no goal"},
                                      {"name: a\n@fd", "x:2: A ferry needs a rail"},
                                      {"\nname: Caf\xe9", "x:2: This file is not UTF-8"},
                                      {"\xff\xfen", "x:1: This file is not UTF-8"},
                                      {"nmae: a", "x:1: 'nmae' is unknown"}})
    EXPECT_ERROR((void)tower::parse_level(text, "x"), message);
  EXPECT_ERROR(takt::Simulation{tower::game("nowhere")}, "causeway.txt: The level cannot be read");
}

TEST(Tower, TwoPlayersWithStrangeInputPassTheCheckInEachLevel) {
  for (std::size_t level = 0; level < 4; ++level) {
    takt::Game game = whole_game();
    game.start = [level, start = game.start](takt::Simulation& simulation) {
      start(simulation);
      auto& levels = simulation.shared<tower::Shared>().levels;
      levels[0] = levels[level];
    };
    takt::Simulation simulation{game};
    takt::Session session{simulation, {.rewind = false, .check = true}};
    const takt::Script script{"1 tap down\n3 tap confirm", game.bindings};
    while (session.frame() < 4) session.step(script.at(session.frame() + 1));

    std::mt19937 random{7};
    takt::Input input;
    while (session.frame() < 500) {
      takt::SeatInput& seat = input.seats[random() % 4];
      if (random() % 4 == 0) seat.held = static_cast<std::uint32_t>(random()) & ~takt::Action::pause.bit();
      seat.bounced = random() % 4 == 0 ? tower::jump.bit() | takt::Action::confirm.bit() : 0;
      seat.axes[0] = static_cast<std::int16_t>(random());
      ASSERT_NO_THROW(session.step(input)) << "level " << level;
    }
    EXPECT_EQ(simulation.shared<tower::Shared>().run.players, 2);
    EXPECT_GT(simulation.shared<tower::Shared>().run.seconds, 0);
  }
}

TEST(Tower, AfterAPatchASaveGoesOnFromTheStartOfItsFloor) {
  const takt::Game game = whole_game();
  const takt::Script script =
      takt::Script::load(TAKT_SOURCE_DIR "/games/tower/walkthrough.txt", game.bindings);
  takt::Simulation played{game};
  takt::Session session{played, {.rewind = false}};
  while (played.shared<tower::Shared>().run.level == 0) session.step(script.at(session.frame() + 1));
  const std::int64_t arrival = session.frame();
  const int sparks = played.shared<tower::Shared>().run.sparks;
  while (session.frame() < arrival + 200) session.step(script.at(session.frame() + 1));

  takt::Game patched = game;
  patched.start = [&](takt::Simulation& simulation) {
    game.start(simulation);
    std::ranges::reverse(simulation.shared<tower::Shared>().levels);
  };
  ++patched.version;
  takt::Simulation simulation{patched};
  takt::Session loaded{simulation,
                       {.loaded = takt::SaveLoader{simulation, takt::Save::of(session)}.finish()}};
  EXPECT_EQ(loaded.frame(), arrival);
  EXPECT_EQ(simulation.shared<tower::Shared>().run.level, 1);
  EXPECT_EQ(simulation.shared<tower::Shared>().run.sparks, sparks);

  loaded.step();
  EXPECT_EQ(simulation.saves().loaded()->frames_lost, 200);
}

const std::filesystem::path released = TAKT_SOURCE_DIR "/tests/released";

// A visit to the tower with a player's saves.
struct Visit {
  explicit Visit(const std::filesystem::path& folder) : store(game, {.folder = folder, .threaded = false}) {
    wait();
  }

  static void copy_saves(const char* player, const std::filesystem::path& folder) {
    copy(released / "second_player" / player / "saves", folder);
  }
  Visit& tap(std::initializer_list<takt::Action> actions) {
    for (const takt::Action action : actions) {
      takt::Input input;
      input.seats[0].hold(action);
      step(input);
      wait();
    }
    return *this;
  }
  void wait() {
    for (int frame = 0; frame < 4; ++frame) step({});
  }
  void step(const takt::Input& input) {
    store.step(*session, input);
    const std::optional<takt::Save> save = store.take_load();
    if (!save) return;
    session.reset();
    simulation.emplace(game, takt::WorldOptions{.seed = save->replay.header.seed});
    session.emplace(*simulation,
                    takt::SessionOptions{.loaded = takt::SaveLoader{*simulation, *save}.finish()});
  }
  [[nodiscard]] std::string screen() const {
    RecordingCanvas canvas;
    simulation->draw(canvas);
    std::string text;
    for (const auto& each : canvas.texts) text += each.line + '\n';
    return text;
  }
  [[nodiscard]] std::size_t level() const { return simulation->shared<tower::Shared>().run.level; }

  takt::Game game = whole_game();
  takt::SaveStore store;
  std::optional<takt::Simulation> simulation{std::in_place, game};
  std::optional<takt::Session> session{std::in_place, *simulation};
};

constexpr takt::Action down = takt::Action::down;
constexpr takt::Action confirm = takt::Action::confirm;

TEST(Tower, TheTitleAsksBeforeANewGameAndOffersTheEarlierClimb) {
  const ScratchFile folder;
  Visit::copy_saves("on_floor_3", folder.path);
  Visit slip{folder.path};
  EXPECT_THAT(slip.tap({down, confirm}).screen(), testing::HasSubstr("Begin a new climb?"));
  EXPECT_THAT(slip.tap({confirm}).screen(), testing::HasSubstr("Continue"));
  slip.tap({confirm, down, confirm}).store.quit(*slip.session);
  EXPECT_GT(Visit{folder.path}.tap({confirm}).simulation->checkpoint_frame(), 0);
  EXPECT_EQ(Visit{folder.path}.tap({confirm}).level(), 0U);

  Visit back{folder.path};
  EXPECT_EQ(back.tap({down, down, down, confirm, confirm}).level(), 2U);
  back.store.quit(*back.session);
  EXPECT_EQ(Visit{folder.path}.tap({confirm}).level(), 2U);
  EXPECT_THAT(Visit{folder.path}.tap({down, down, down, confirm}).screen(), testing::HasSubstr("Floor 1: "));
}

TEST(Tower, TheBestTimeOfAnOldSaveIsKeptWithoutLoadingIt) {
  const ScratchFile folder;
  Visit::copy_saves("with_best_time", folder.path);
  EXPECT_THAT(Visit{folder.path}.screen(), testing::ContainsRegex("Best time  2:15.* Zoë"));
  for (const char* name : {"slot-0.save", "slot-0.previous.save"}) remove(folder.path / name);
  EXPECT_THAT(Visit{folder.path}.screen(), testing::ContainsRegex("Best time  2:15.* Zoë"));
}

TEST(Tower, AFolderAndAnExportOfRelease030HoldBothClimbsAndTheBestTime) {
  const ScratchFile copied;
  const ScratchFile imported;
  copy(released / "0.3.0_player/saves", copied.path);
  Visit importer{imported.path};
  importer.store.import_saves(bytes_of_file(released / "0.3.0_player/tower.saves"));
  importer.wait();

  for (const std::filesystem::path& folder : {copied.path, imported.path}) {
    EXPECT_THAT(Visit{folder}.screen(), testing::ContainsRegex("Best time  2:15.* Zoë"));
    EXPECT_EQ(Visit{folder}.tap({down, down, down, confirm, confirm}).level(), 2U);
  }
  const ScratchFile untouched;
  copy(released / "0.3.0_player/saves", untouched.path);
  Visit player{untouched.path};
  EXPECT_GT(player.tap({confirm}).simulation->checkpoint_frame(), 0);
  EXPECT_EQ(player.level(), 0U);
}

TEST(Tower, AWinErasesTheClimbAndKeepsItsTime) {
  const ScratchFile folder;
  Visit::copy_saves("on_floor_3", folder.path);
  Visit winner{folder.path};
  const takt::Script script =
      takt::Script::load(TAKT_SOURCE_DIR "/games/tower/walkthrough.txt", winner.game.bindings);
  winner.step(script.at(30));
  while (winner.session->frame() < script.last_frame()) winner.step(script.at(winner.session->frame() + 1));
  winner.tap({confirm}).store.quit(*winner.session);

  Visit next{folder.path};
  EXPECT_THAT(next.screen(),
              testing::AllOf(testing::HasSubstr("Zoë"), testing::Not(testing::HasSubstr("Continue"))));
  next.tap({confirm}).store.quit(*next.session);
  EXPECT_THAT(Visit{folder.path}.screen(), testing::HasSubstr("Zoë"));
}

TEST(Tower, TheTitleOffersToContinueOnceThereIsASave) {
  const takt::Game game = whole_game();
  const ScratchFile folder;
  const takt::Script script{"2 tap confirm", game.bindings};
  const auto first_row_loads = [&] {
    takt::SaveStore store{game, {.folder = folder.path, .threaded = false}};
    takt::Simulation simulation{game};
    takt::Session session{simulation};
    while (session.frame() < 5) store.step(session, script.at(session.frame() + 1));
    return store.take_load().has_value();
  };
  EXPECT_FALSE(first_row_loads());
  EXPECT_TRUE(first_row_loads());
}

TEST(Tower, AnEditedCheckpointIsRefused) {
  takt::Simulation simulation{whole_game()};
  auto& shared = simulation.shared<tower::Shared>();
  shared.run.level = 4;
  EXPECT_ERROR(shared.resume({.value = shared.progress()}), "no such progress");
}

}  // namespace tower_test
