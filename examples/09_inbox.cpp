// A task asks another thread for a result, which enters the world between two frames.
#include <string>
#include <takt/inbox.hpp>
#include <takt/takt.hpp>
#include <thread>

takt::Task<> load_level(takt::Inbox& inbox, std::thread& loader, std::size_t& tiles) {
  auto request = inbox.request<std::string>([&loader](const takt::Sender<std::string>& sender) {
    loader = std::thread{[sender] { sender.send("#..#"); }};
  });
  const std::string level{co_await request};
  tiles = level.size();
}

int main() {
  std::thread loader;
  std::size_t tiles = 0;
  takt::World world;
  takt::Inbox inbox{world};
  const takt::TaskHandle loading = world.spawn(load_level, inbox, loader, tiles);
  while (loading.running()) {
    inbox.deliver(inbox.collect());
    world.step();
  }
  loader.join();
  return tiles == 4 ? 0 : 1;
}
