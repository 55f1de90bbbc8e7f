// It is linked with -rdynamic.
#include <takt/host.hpp>

#include "counter.hpp"

int main(int argc, char** argv) {
  return takt::host::run({.name = "exported", .scenes = takt::SceneList{}.add<Counter>("counter")}, argc,
                         argv);
}
