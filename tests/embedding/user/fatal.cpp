// Without exceptions, misuse reaches the fatal handler with the usual text.
#include <cstdlib>
#include <takt/takt.hpp>

int main() {
  takt::set_fatal_handler([](std::string_view message) {
    std::exit(message.find("another world") == std::string_view::npos ? 1 : 0);
  });
  takt::World world;
  world.restore(takt::World{}.snapshot());
  return 1;
}
