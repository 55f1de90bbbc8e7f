#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>

#include "../net/duel.hpp"
#include "../net/scripted_link.hpp"
#include "net/messages.hpp"
#include "takt/net.hpp"

namespace {

namespace netplay = takt::detail::netplay;
namespace net = takt::net;

// A byte gives each chunk's size, and whether it is a whole packet or the stream's next piece.
void feed(net::Session& session, scripted::Link& link, std::span<const std::byte> bytes) {
  for (int frames = 0; frames < 40 && !bytes.empty(); ++frames) {
    const auto first = std::to_integer<std::size_t>(bytes.front());
    const auto chunk = bytes.subspan(1, std::min(first / 2, bytes.size() - 1));
    bytes = bytes.subspan(1 + chunk.size());
    first % 2 == 0 ? link.arrive(chunk) : link.arrive_in_order(chunk);
    session.update(takt::Seconds{1.0 / 60});
  }
}

}  // namespace

// The first byte says which side reads the rest, and whether the greetings are over. Nothing may be thrown.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto bytes = std::as_bytes(std::span{data, size});
  static_cast<void>(netplay::read_packet(bytes));
  static_cast<void>(netplay::read_message(bytes));
  if (size == 0) return 0;
  const bool listens = (data[0] & 1U) != 0;
  const bool greeted = (data[0] & 2U) != 0;

  duel::Local local;
  std::optional<takt::Simulation> simulation;
  const auto start = [&](std::uint64_t seed) -> takt::Simulation& {
    simulation.emplace(duel::game(local), takt::WorldOptions{.seed = seed, .memory_limit = 16 << 20});
    simulation->world().on_fault([](const takt::Fault& /*fault*/) {});  // the game has an action for one
    return *simulation;
  };
  scripted::Link link;
  net::Session session =
      listens ? net::Session::listen(link, start(0), {}) : net::Session::join(link, start, {});
  if (greeted && listens) {
    link.say(netplay::Hello{});
    link.say(netplay::Ready{});
  } else if (greeted) {
    link.welcome();
  }
  session.update({});
  if (session.started() != greeted) std::abort();
  feed(session, link, bytes.subspan(1));
  return 0;
}
