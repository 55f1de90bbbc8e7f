#include "cartridge/game.hpp"
#include "takt/host/tools.hpp"

int main(int argc, char** argv) {
  return takt::host::run(cartridge::game(), argc, argv, takt::host::with_tools());
}
