// A hosted game for hosted.sh. The variable TALLY gives one process's copy a quirk.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "takt/host.hpp"
#include "takt/simulation.hpp"

namespace {

bool has_quirk(std::string_view name) {
  const char* quirk = std::getenv("TALLY");
  return quirk != nullptr && name == quirk;
}

struct Tally final : takt::Scene<> {
  void enter() override {
    takt::watch("tally", tally);
    if (has_quirk("saves") && takt::frame() == 0) scope().spawn(&Tally::use_saves, this);
  }

  void update() override {
    tally = (tally * 3) + static_cast<unsigned>(takt::random() * 10);
    for (unsigned seat = 0; seat < 3; ++seat) {
      if (input().seat(seat)[takt::Action::confirm].held()) tally += 1U << seat;
      if (input().seat(seat)[takt::Action::up].pressed()) audio().play(takt::Tone{.seconds = 0.005F});
    }
    if (takt::frame() == 40 && has_quirk("desync")) ++tally;
    if (input()[takt::Action::pause].pressed()) throw takt::Error{"the tally is spoilt"};
  }

  takt::Task<> use_saves() {
    co_await takt::wait_frames(19);
    const takt::SaveResult result = co_await saves().load(takt::SaveSlot::autosave);
    std::puts(result.cause.c_str());
    saves().checkpoint({});
  }

  unsigned tally = 0;
};

}  // namespace

int main(int argc, char** argv) {
  takt::Game game{.name = has_quirk("name") ? "other" : "tally", .size = {320, 180}};
  game.scenes.add<Tally>("tally");
  if (has_quirk("saves")) {
    game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& /*checkpoint*/) {
      simulation.scenes().push<Tally>();
    };
  }
  return takt::host::run(game, argc, argv);
}
