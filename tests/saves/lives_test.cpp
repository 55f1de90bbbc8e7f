// Plays random lives of a player, and after each event compares the folder with a plain model of what it must
// hold.
#ifdef __linux__

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <random>
#include <set>

#include "saves/errand.hpp"
#include "scenes/builder.hpp"
#include "scenes/save_protocol.hpp"
#include "support/full_disk.hpp"
#include "support/scratch_file.hpp"

namespace lives_test {

using namespace errand;
using enum Order;
using takt::SaveCode;

/// A save. No two have one mark, but for a game that a fallback has replayed.
struct Kept {
  Hero hero;
  int version = 0;
  bool own = true;  // and not a script's or a friend's
};

/// What the model knows of a running game.
struct Player {
  bool own = true;
  bool by_hand = true;
  bool playing = false;
  bool is_new = false;
  std::set<int> past{};  // the marks of the saves that it may replace
  int saw = 0;           // the mark in the slot when it loaded
};

struct Model {
  void autosave(Player& player, Hero hero, int version) {
    if (!player.by_hand) return;
    const auto is_past = [&](const Kept& kept) { return player.past.contains(kept.hero.mark); };
    std::erase_if(aside, is_past);
    const bool takes =
        player.own && (!slot || (slot->version <= version &&
                                 (player.is_new || is_past(*slot) || slot->hero.mark == player.saw)));
    if (takes && slot && !is_past(*slot)) set_aside(*slot);
    if (takes) slot = {hero, version};
    if (!takes) set_aside({hero, version, player.own});
    player.past = {hero.mark};
    player.is_new = false;
  }

  void set_aside(const Kept& kept) {
    aside.push_front(kept);
    int count = 0;
    std::erase_if(aside, [&](const Kept& each) { return each.own == kept.own && ++count > 5; });
  }

  std::optional<Kept> slot;
  std::optional<Kept> by_hand;
  std::deque<Kept> aside;
  std::set<int> replayed;  // marks that two saves have
  std::optional<int> best;
};

class Life {
 public:
  explicit Life(unsigned seed) : random_(seed) {}

  void live(int events) {
    for (int event = 0; event < events && !testing::Test::HasFailure(); ++event) {
      Seat& seat = seats_.at(below(2));
      if (below(25) == 0) ++version_;
      if (below(15) == 0) join_a_friend();
      if (!seat.copy) {
        start(seat);
      } else {
        seat.player.playing ? play(seat) : choose(seat);
      }
      SCOPED_TRACE("after event " + std::to_string(event));
      compare(event + 1 == events);
    }
  }

 private:
  struct Seat {
    std::unique_ptr<Copy> copy;
    Player player;
    int version = 0;
  };

  std::size_t below(std::size_t end) { return random_() % end; }

  void start(Seat& seat) {
    const bool own = below(5) != 0;
    seat = {std::make_unique<Copy>(folder_.path, game(version_)), {.own = own, .by_hand = own}, version_};
    seat.copy->store.set_by_hand(own);
  }

  void join_a_friend() {
    takt::SaveStore store{game(version_), {.folder = folder_.path, .threaded = false}};
    takt::Simulation simulation{game(version_)};
    takt::detail::SaveProtocol::builder_of(simulation).joined = true;
    for (const takt::Input& input : {input_of(new_game, ++mark_), takt::Input{}}) {
      simulation.step(input);
      store.autosave_confirmed(simulation);
    }
    model_.set_aside({{mark_}, version_, false});
  }

  // On the title.
  void choose(Seat& seat) {
    Copy& copy = seat.copy->wait(6);
    const std::size_t choice = below(5);
    if (choice == 0 && model_.by_hand) return load_from(seat, load, 1, *model_.by_hand);
    if (choice <= 2 && model_.slot) return load_from(seat, load, 0, *model_.slot);
    if (choice == 3 && !model_.aside.empty()) {
      const Kept kept = model_.aside[below(model_.aside.size())];
      if (model_.replayed.contains(std::abs(kept.hero.mark))) return;
      return load_from(seat, load_aside, number_of(copy, kept), kept);
    }
    seat.player = {.own = seat.player.own, .by_hand = seat.player.by_hand, .playing = true, .is_new = true};
    autosave_by(seat, new_game, ++mark_);
  }

  static int number_of(const Copy& copy, const Kept& kept) {
    for (const takt::SaveSlot& each : copy.saves().aside())
      if (std::string_view{each.name} == std::to_string(kept.hero.mark)) return each.number;
    return 0;
  }

  void load_from(Seat& seat, Order order, int number, Kept kept) {
    Copy& copy = *seat.copy;
    copy.shared().report.reset();
    static_cast<void>(copy.news());
    copy.order(order, number);
    if (kept.version > seat.version) {
      EXPECT_EQ(copy.shared().result->code, SaveCode::newer);
      return;
    }
    ASSERT_TRUE(copy.shared().report)
        << number << ": " << copy.shared().result.value_or(takt::SaveResult{}).cause;
    EXPECT_EQ(std::pair(copy.hero().mark, copy.hero().health), std::pair(kept.hero.mark, kept.hero.health));
    Player& player = seat.player;
    player = {.own = player.own, .by_hand = player.by_hand, .playing = true};
    player.saw = model_.slot ? model_.slot->hero.mark : 0;
    if (player.own && !copy.shared().report->from_progress) player.past = {kept.hero.mark};
    if (std::ranges::count(copy.news(), SaveCode::replayed_game_aside) == 0) return;
    model_.replayed.insert(kept.hero.mark);
    model_.set_aside({{-kept.hero.mark}, seat.version, kept.own});
  }

  void play(Seat& seat) {
    Copy& copy = seat.copy->order(bite, ++mark_);
    switch (below(12)) {
      case 0:
      case 1: return autosave_by(seat, checkpoint);
      case 2:
        seat.player.playing = false;
        copy.order(Order::pause);
        return autosave_by(seat, leave);
      case 3:
      case 4:
        copy.quit();
        model_.autosave(seat.player, copy.hero(), seat.version);
        return seat.copy.reset();
      case 5:
        EXPECT_THROW(copy.order(std::array{poison, trap, fault}.at(below(3))), takt::Fault);
        copy.quit();
        return seat.copy.reset();
      case 6: return kill_while_saving(seat);
      case 7: return save_by_hand(seat);
      case 8: return win(seat);
      default: copy.store.set_by_hand(seat.player.by_hand = true);
    }
  }

  // Now and then the disk is full, and then either has room again or the game is killed.
  void autosave_by(Seat& seat, Order order, int number = 0) {
    Copy& copy = *seat.copy;
    if (seat.player.by_hand && below(5) == 0) {
      SaveCode told = SaveCode::none;
      const bool killed = below(2) == 0;
      {
        const FullDisk full;
        told = copy.order(order, number).saves().failure_code();
        if (killed) seat.copy.reset();
      }
      EXPECT_EQ(told, SaveCode::disk_full);
      if (killed) return;
      copy.wait(6);
    } else {
      copy.order(order, number);
    }
    model_.autosave(seat.player, copy.hero(), seat.version);
  }

  // The system ends a process in the middle of the write that passes its limit.
  void kill_while_saving(Seat& seat) {
    const rlimit room{below(100), 100};
    const pid_t child = fork();
    if (child == 0) {
      static_cast<void>(std::signal(SIGXFSZ, [](int) { _exit(9); }));
      setrlimit(RLIMIT_FSIZE, &room);
      seat.copy->quit();
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_EQ(WEXITSTATUS(status), seat.player.by_hand ? 9 : 0);
    seat.copy.reset();
  }

  void save_by_hand(Seat& seat) {
    const bool allowed = seat.player.by_hand && (!model_.by_hand || model_.by_hand->version <= seat.version);
    EXPECT_EQ(seat.copy->order(save, 1).shared().result->done(), allowed);
    if (allowed) model_.by_hand = {seat.copy->hero(), seat.version};
  }

  void win(Seat& seat) {
    const int time = static_cast<int>(below(1000));
    seat.copy->order(offer, time).order(Order::erase, 0).order(leave).wait(6);
    Player& player = seat.player;
    player.playing = false;
    if (!player.by_hand) return seat.copy.reset();  // or the script's time would hide a slower one by hand
    model_.best = std::min(time, model_.best.value_or(time));
    std::erase_if(model_.aside, [&](const Kept& kept) { return player.past.contains(kept.hero.mark); });
    if (!player.own || !model_.slot || model_.slot->version > seat.version) return;
    const bool is_past = player.past.contains(model_.slot->hero.mark);
    if (!is_past && model_.slot->hero.mark != player.saw) return;
    if (!is_past) model_.set_aside(*model_.slot);
    model_.slot.reset();
  }

  // Names show what is there. `thoroughly` also loads all of it.
  void compare(bool thoroughly) const {
    const auto look = [&] {
      return std::make_unique<Copy>(
          takt::SaveStoreOptions{.folder = folder_.path, .autosave = false, .threaded = false},
          game(version_));
    };
    const auto expect_loads = [&](Order order, int number, const Kept& kept) {
      if (!thoroughly || model_.replayed.contains(kept.hero.mark)) return;
      const Hero hero = look()->order(order, number).hero();
      EXPECT_EQ(std::pair(hero.mark, hero.health), std::pair(kept.hero.mark, kept.hero.health));
    };
    const auto copy = look();
    const takt::SaveSlot* slot = copy->saves().slot(0);
    ASSERT_EQ(slot ? slot->name.c_str() : "none",
              model_.slot ? std::to_string(model_.slot->hero.mark) : "none");
    if (model_.slot) expect_loads(load, 0, *model_.slot);
    if (model_.by_hand) expect_loads(load, 1, *model_.by_hand);
    for (const Kept& kept : model_.aside) {
      if (kept.hero.mark < 0) continue;
      ASSERT_NE(number_of(*copy, kept), 0) << "the game " << kept.hero.mark << " is lost";
      expect_loads(load_aside, number_of(*copy, kept), kept);
    }
    const takt::Score* best = copy->saves().best(best_time);
    EXPECT_EQ(best ? best->number : -1, model_.best.value_or(-1));
  }

  std::mt19937 random_;
  ScratchFile folder_;
  Model model_;
  std::array<Seat, 2> seats_;
  int version_ = 1;
  int mark_ = 0;
};

TEST(Lives, NothingIsEverLost) {
  const char* asked = std::getenv("TAKT_LIVES");
  for (unsigned seed = 1; seed <= (asked ? std::stoul(asked) : 12) && !HasFailure(); ++seed) {
    SCOPED_TRACE("in life " + std::to_string(seed));
    Life{seed}.live(80);
  }
}

}  // namespace lives_test

#endif
