// It is linked with -rdynamic. It shares no scene with the library, but might share any inline function.
#include <takt/host.hpp>

struct Title final : takt::Scene<> {};

int main(int argc, char** argv) {
  return takt::host::run({.name = "exported", .scenes = takt::SceneList{}.add<Title>("title")}, argc, argv);
}
