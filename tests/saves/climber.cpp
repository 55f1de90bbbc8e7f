// For interrupted.sh. `climber FOLDER` prints the floor of the autosave, if there is one, and of those aside.
// `climber FOLDER up` then climbs a floor, and `climber FOLDER new` begins a new game. These two end with
// status 1 if the game hears that the autosave failed.

#include <cstdio>
#include <string_view>

#include "saves/quest.hpp"

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  quest::Machine machine{{.folder = argv[1], .threaded = false}};
  machine.tap(takt::Action::down);
  std::printf("floor %d", machine.shared().progress.floor);
  for (const takt::SaveSlot& each : machine.saves().aside()) {
    const takt::Save save = takt::Save::load(argv[1] + ("/aside-" + std::to_string(each.number) + ".save"));
    std::printf(" aside %d", std::to_integer<int>(save.replay.header.start.value().value.at(0)));
  }
  std::puts("");
  std::fflush(stdout);
  if (argc == 2) return 0;

  const bool begins = machine.shared().progress.floor == 0 || argv[2] == std::string_view{"new"};
  if (begins) machine.run = std::make_unique<quest::Run>();
  machine.tap(begins ? takt::Action::confirm : takt::Action::up);
  const bool saved = machine.saves().failure().empty();
  std::puts(saved ? "saved" : "failed");
  std::fflush(stdout);
  return saved ? 0 : 1;
}
