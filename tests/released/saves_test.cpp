#include <gmock/gmock.h>

#include <takt/gameplay.hpp>
#include <takt/saves.hpp>

#include "support/scratch_file.hpp"

namespace released_saves {

using namespace std::chrono_literals;
using takt::Action;

const std::filesystem::path second = TAKT_SOURCE_DIR "/tests/released/second";

// This game wrote the files saves/tally_*.

struct Tally {
  Tally() {
    takt::watch("level", level);
    takt::watch("score", score);
  }

  std::uint8_t level = 0;
  int score = 0;
  takt::Outbox<int> trophies;
};

struct Menu : takt::Scene<Tally> {
  [[nodiscard]] bool is_menu() const override { return true; }

  takt::Task<> run() override {
    static_cast<void>(co_await saves().save(1, "Zoë"));
    scenes().clear();
  }
};

template <int gain>
struct Level : takt::Scene<Tally> {
  void enter() override { audio().music().play(takt::TrackId{shared().level}, 10s); }

  void handle_input() override {
    const auto next = static_cast<std::byte>(shared().level + 1);
    if (input()[Action::up].pressed()) saves().checkpoint(std::span{&next, 1});
    if (input()[Action::pause].pressed()) scenes().template push<Menu>();
  }

  takt::Task<> run() override {
    for (;;) {
      co_await takt::wait(110ms);
      shared().score += gain * static_cast<int>(takt::random() * 100);
    }
  }
};

template <int gain>
takt::Game tally() {
  takt::Game game{.name = "tally", .version = gain};
  game.scenes.add<Level<gain>>("level");
  game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
    simulation.shared<Tally>().level = std::to_integer<std::uint8_t>(checkpoint.value.at(0));
  };
  return game;
}

takt::Input holding(Action action, bool down = true) {
  takt::Input input;
  input.seats[0].hold(action, down);
  return input;
}

/// What replays/every_field.replay holds.
takt::Replay every_field() {
  takt::Replay replay{{.game = "fields",
                       .seed = 0xfedcba9876543210,
                       .frames_per_second = 50,
                       .rules = takt::Rules::version_2,
                       .game_version = 70'000}};
  takt::Input input;
  for (std::size_t seat = 0; seat < takt::Input::seat_count; ++seat) {
    input.seats[seat] = {.held = 0x80000001U << seat,
                         .bounced = 6,
                         .axes{1, -2, 3, -32767, 5, 32767},
                         .rebinding{takt::Rebinding::Outcome::bound, 2, 772, 9},
                         .settings{-1000, 0, 1, 4},
                         .text{'Z', 'o', '\xc3', '\xab', '\b', '6', '7', '8', '\n'},
                         .absent = seat == 2};
    input.seats[seat].settings[18] = -7;
    input.seats[seat].mouse = {static_cast<std::int16_t>(seat), -2, 3, -4, 5, -6};
    replay.inputs.push(input);
  }
  replay.inputs.push(input,
                     std::vector<takt::Delivery>{{.ticket = 3, .failed = true, .bytes{std::byte{'x'}}}});
  replay.inputs.push(input.repeated());
  replay.inputs.push({});
  replay.checksums[7] = 0x0123456789abcdef;
  return replay;
}

// Loads, and gives the checksum after playing on to frame 300 with up held.
std::uint64_t play_on(const takt::Game& game, const char* name, std::int64_t lost = 0) {
  const std::filesystem::path file = second / "saves" / name;
  takt::Simulation simulation{game, {.seed = 5}};
  takt::SessionOptions options;
  if (file.extension() == ".replay") {
    options.replay = takt::Replay::load(file);
    options.ignore_checksums = game.version != options.replay->header.game_version;
  } else {
    options.loaded = takt::SaveLoader{simulation, takt::Save::load(file), name}.finish();
    EXPECT_EQ(options.loaded->report, (takt::LoadReport{.game_version = 1, .frames_lost = lost}));
  }
  takt::Session session{simulation, options};
  while (session.frame() < 300) session.step(holding(Action::up));
  session.seek(session.first_frame());
  session.seek(300);
  EXPECT_EQ(simulation.audio().music().held().size(), 2);
  return simulation.checksum();
}

TEST(ReleasedSaves, LoadIntoTheirGameAndIntoAPatchedOne) {
  EXPECT_EQ(play_on(tally<1>(), "tally_seed.save"), 0x6ead7d1b6e0512b8);
  EXPECT_EQ(play_on(tally<1>(), "tally_checkpoint.save"), 0x6ead7d1b6e0512b8);
  EXPECT_EQ(play_on(tally<2>(), "tally_checkpoint.save", 69), 0xbf2d210f6a953e6a);
  EXPECT_EQ(play_on(tally<1>(), "tally_slot.save"), 0x2496baf98e3a9ec9);
  EXPECT_EQ(play_on(tally<1>(), "tally_loaded.replay"), 0x6ead7d1b6e0512b8);
  EXPECT_NE(play_on(tally<2>(), "tally_loaded.replay"), 0x6ead7d1b6e0512b8);
}

TEST(ReleasedSaves, KeepAllTheirFieldsInTheLatestFormat) {
  const takt::Save slot = takt::Save::load(second / "saves/tally_slot.save");
  EXPECT_EQ(slot.name, "Zoë");
  EXPECT_EQ(slot.date.time_since_epoch(), 1798315660s);
  EXPECT_TRUE(slot.watched && slot.leaves_menus);
  EXPECT_EQ(takt::Save::decode(slot.encode()), slot);
  EXPECT_EQ(takt::Replay::load(second / "replays/every_field.replay"), every_field());
}

// Only a load can find damage in the middle of the input.
TEST(ReleasedSaves, AreListedWithoutReadingTheirInput) {
  std::string bytes = bytes_of_file(second / "saves/tally_slot.save");
  const takt::Save whole = takt::Save::decode(bytes);
  bytes[bytes.size() - 45] ^= 1;
  const ScratchFile folder;
  create_directory(folder.path);
  std::ofstream{folder.path / "slot-1.save", std::ios::binary} << bytes;

  takt::Simulation simulation{tally<1>()};
  takt::Session session{simulation};
  takt::SaveStore{simulation.game(), {.folder = folder.path, .autosave = false}}.step(session);
  const takt::SaveSlot& slot = simulation.saves().slots().at(0);
  EXPECT_EQ(slot.code, takt::SaveCode::none);
  EXPECT_EQ(slot.name, "Zoë");
  EXPECT_EQ(slot.date, whole.date);
  EXPECT_DOUBLE_EQ(slot.played.count(), static_cast<double>(whole.frame()) / 60);
}

}  // namespace released_saves
