// For interrupted.sh. `climber FOLDER` continues the autosave, if there is one, and prints its floor.
// `climber FOLDER up` then climbs a floor, and ends with status 1 if the game hears that the autosave failed.

#include <cstdio>

#include "saves/quest.hpp"

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  quest::Machine machine{{.folder = argv[1], .threaded = false}};
  machine.tap(takt::Action::down);
  std::printf("floor %d\n", machine.shared().progress.floor);
  std::fflush(stdout);
  if (argc == 2) return 0;
  machine.tap(machine.shared().progress.floor == 0 ? takt::Action::confirm : takt::Action::up);
  const bool saved = machine.saves().failure().empty();
  std::puts(saved ? "saved" : "failed");
  std::fflush(stdout);
  return saved ? 0 : 1;
}
