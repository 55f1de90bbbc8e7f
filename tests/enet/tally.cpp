// A hosted game for hosted.sh. The variable TALLY gives one process's copy a quirk.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "takt/host.hpp"
#include "takt/host/sdl.hpp"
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

int counted = 0;  // by each world, which tracks it

struct Round final : takt::Scene<> {
  takt::Task<> run() override {
    takt::watch("counted", counted);
    for (; counted < 60; ++counted) co_await takt::next_frame();
    saves().checkpoint(std::array{std::byte{2}});
    co_await takt::forever();
  }
};

struct Last final : takt::Scene<> {
  takt::Task<> run() override { co_await takt::wait_frames(5); }
};

// Hosts, or joins by the link in the variable LINK, and says what it sees.
struct Hall final : takt::Scene<> {
  takt::Task<> run() override {
    counted = 1000;
    const char* link = std::getenv("LINK");
    scope().spawn(&Hall::greet, this);
    takt::Task<takt::NetCode> game =
        link ? together().join({link, "Bo"})
             : together().invite(
                   {.seats = 3, .checkpoint = std::vector{std::byte{1}}, .slot = 0, .name = "Al"});
    const takt::NetCode code = co_await std::move(game);
    std::printf("%s counted %d\n", takt::words_for(code).data(), counted);
  }

  takt::Task<> greet() {
    co_await takt::until([&] { return together().lobby().count() == 2; });
    std::printf("%s and %s\n", together().lobby().players[0].name.c_str(),
                together().lobby().players[1].name.c_str());
    together().start();
  }

  [[nodiscard]] bool is_menu() const override { return true; }
};

}  // namespace

// A hidden window under Xwayland is given one picture a second.
void SDL_RenderPresent(SDL_Renderer* /*renderer*/) {
  if (has_quirk("hidden")) std::puts("picture");
  std::this_thread::sleep_for(std::chrono::milliseconds{has_quirk("hidden") ? 1000 : 8});
}

int main(int argc, char** argv) {
  takt::Game game{.name = has_quirk("name") ? "other" : "tally", .size = {320, 180}};
  if (has_quirk("lobby")) {
    game.scenes.add<Hall>("hall");
    game.prepare = [](takt::World& world) { world.track(counted); };
    game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& checkpoint) {
      std::printf("from checkpoint %d\n", std::to_integer<int>(checkpoint.value.at(0)));
      checkpoint.value[0] == std::byte{1} ? simulation.scenes().push<Round>()
                                          : simulation.scenes().push<Last>();
    };
  }
  game.scenes.add<Tally>("tally");
  if (has_quirk("saves")) {
    game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& /*checkpoint*/) {
      simulation.scenes().push<Tally>();
    };
  }
  return takt::host::run(game, argc, argv);
}
