#include "takt/host/tools.hpp"
#include "vault/game.hpp"

int main(int argc, char** argv) {
  return takt::host::run(vault::game(), argc, argv, takt::host::with_tools());
}
