#include <gmock/gmock.h>

#include "games/play.hpp"
#include "grove/game.hpp"
#include "grove/shared.hpp"
#include "support/scratch_file.hpp"
#include "support/sketch.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/saves.hpp"
#include "takt/session.hpp"

namespace grove_test {

using takt::Action;
using testing::Contains;
using testing::Key;

takt::Game whole_game() { return grove::game(TAKT_SOURCE_DIR "/games/grove/content"); }

std::map<std::string, takt::Vec2, std::less<>> shown_by(const takt::Simulation& simulation) {
  Sketch sketch;
  simulation.draw(sketch);
  return sketch.lines;
}

TEST(Grove, TheWalkthroughWinsWithABoughtSword) {
  Play play{whole_game()};
  EXPECT_EQ(play.run_to(600)["won"], 0);
  EXPECT_TRUE(play.simulation.shared<grove::Shared>().progress.has_sword);
  EXPECT_EQ(play.run_out()["won"], 1);
}

// A player's machine, with its slots in that folder.
struct Machine {
  Machine(const std::filesystem::path& folder, takt::Game played)
      : game(std::move(played)), store(game, {.folder = folder, .threaded = false}) {
    simulation.emplace(game);
    session.emplace(*simulation);
    play(2);
  }

  void play(int frames, const takt::Input& input = {}) {
    for (; frames > 0; --frames) {
      store.step(*session, input);
      const std::optional<takt::Save> save = store.take_load();
      if (!save) continue;
      session.reset();
      simulation.emplace(game, takt::WorldOptions{.seed = save->replay.header.seed});
      session.emplace(*simulation,
                      takt::SessionOptions{.loaded = takt::SaveLoader{*simulation, *save}.finish()});
    }
  }
  void tap(std::initializer_list<Action> actions) {
    for (const Action action : actions) {
      play(1, {{takt::SeatInput{.bounced = action.bit()}}});
      play(5);
    }
  }
  grove::Progress& progress() { return simulation->shared<grove::Shared>().progress; }

  takt::Game game;
  takt::SaveStore store;
  std::optional<takt::Simulation> simulation;
  std::optional<takt::Session> session;
};

TEST(Grove, SavesFromItsMenuAndLoadsThatAfterAPatch) {
  const ScratchFile folder;
  {
    Machine first{folder.path, whole_game()};
    const takt::Script script =
        takt::Script::load(TAKT_SOURCE_DIR "/games/grove/walkthrough.txt", first.game.bindings);
    for (std::int64_t frame = 3; frame <= 400; ++frame) first.play(1, script.at(frame));
    first.tap({Action::pause, Action::down, Action::down, Action::confirm, Action::down, Action::confirm});
    first.play(60);
    EXPECT_THAT(shown_by(*first.simulation), Contains(Key("The game is saved.")));
    first.tap({Action::confirm, Action::confirm, Action::down, Action::confirm});
    EXPECT_THAT(shown_by(*first.simulation), Contains(Key("Replace this save?")));
  }
  takt::Game patched = whole_game();
  patched.version = 2;
  patched.bindings = {};
  patched.start = [](takt::Simulation& simulation) { simulation.world().watch("new", [] { return 1; }); };
  Machine second{folder.path, patched};
  second.tap({Action::down, Action::down, Action::down, Action::confirm});
  EXPECT_THAT(shown_by(*second.simulation), Contains(Key("Slot 2: The village")));
  second.tap({Action::down, Action::confirm});
  EXPECT_TRUE(second.progress().has_sword);
  EXPECT_EQ(second.progress().coins, 2);
}

TEST(Grove, ItsLobbyShowsWhoIsThereAndWhyAGameEnded) {
  using Protocol = takt::detail::TogetherProtocol;
  Play play{whole_game(), "3 tap down\n5 tap confirm"};
  const auto tell = [&](const takt::Delivery& news) { play.simulation.step({}, std::array{news}); };
  tell(Protocol::availability(true));
  play.run_to(8);
  tell(Protocol::lobby(takt::Lobby::Stage::inviting, {"Quit {0}", ""}));
  EXPECT_THAT(shown_by(play.run_to(12).simulation),
              testing::IsSupersetOf({Key("Quit {0}"), Key("here"), Key("Player 4"), Key("free")}));
  tell(Protocol::ending(takt::NetCode::lost));
  EXPECT_THAT(shown_by(play.run_to(200).simulation), Contains(Key(takt::words_for(takt::NetCode::lost))));
}

TEST(Grove, GermanHasTheWordsOfEachFailure) {
  Play play{whole_game()};
  const auto& german = play.simulation.shared<grove::Shared>().assets->words.languages.at(1).texts;
  const auto check = [&]<class Code>(Code first, Code last) {
    for (auto number = static_cast<int>(first); number <= static_cast<int>(last); ++number)
      EXPECT_THAT(german, Contains(Key(words_for(static_cast<Code>(number)))));
  };
  check(takt::NetCode::inviter_left, takt::NetCode::refused);
  check(takt::SaveCode::no_slots, takt::SaveCode::interrupted);
}

}  // namespace grove_test
