// The game that wrote the files beside this one, and the check that they still load. Edit none of them.
//
//   seed.save        no checkpoint: the seed and the input, with a task in the middle of a wait
//   checkpoint.save  a checkpoint with music and a held key, and the input since
//   slot-1.save      made from a menu, with a name and the list of slots
//   loaded.replay    the recording of a game that went on from checkpoint.save

#include <cstdio>
#include <span>
#include <takt/gameplay.hpp>
#include <takt/saves.hpp>

namespace {

using namespace std::chrono_literals;
using takt::Action;

struct Tally {
  Tally() {
    takt::watch("level", level);
    takt::watch("score", score);
  }

  std::uint8_t level = 0;
  int score = 0;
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

// Loads, and plays on to frame 300 with up held.
bool check(const takt::Game& game, const std::filesystem::path& file, std::int64_t lost, std::size_t tracks,
           std::uint64_t expected) {
  takt::Simulation simulation{game, {.seed = 5}};
  takt::SessionOptions options;
  if (file.extension() == ".replay") {
    options.replay = takt::Replay::load(file);
  } else {
    options.loaded = takt::SaveLoader{simulation, takt::Save::load(file)}.finish();
    if (options.loaded->report.frames_lost != lost) return false;
  }
  takt::Session session{simulation, options};
  takt::Input input;
  input.seats[0].hold(Action::up);
  while (session.frame() < 300) session.step(input);
  std::printf("%s: %llx\n", file.filename().string().c_str(), static_cast<unsigned long long>(simulation.checksum()));
  return simulation.checksum() == expected && simulation.audio().music().held().size() == tracks;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  const takt::Save slot = takt::Save::load(folder / "slot-1.save");
  bool good = slot.name == "Zoë" && slot.date.time_since_epoch().count() == 1798315660;
  good &= check(tally<1>(), folder / "seed.save", 0, 2, 0x6ead7d1b6e0512b8);
  good &= check(tally<1>(), folder / "checkpoint.save", 0, 2, 0x6ead7d1b6e0512b8);
  good &= check(tally<2>(), folder / "checkpoint.save", 69, 2, 0xbf2d210f6a953e6a);
  good &= check(tally<1>(), folder / "slot-1.save", 0, 2, 0x2496baf98e3a9ec9);
  good &= check(tally<1>(), folder / "loaded.replay", 0, 2, 0x6ead7d1b6e0512b8);
  return good ? 0 : 1;
}
