#include "swarm/game.hpp"
#include "takt/host/tools.hpp"

int main(int argc, char** argv) {
  return takt::host::run(swarm::game(), argc, argv, takt::host::with_tools());
}
