#include <cstdint>
#include <cstdlib>
#include <string>

#include "../saves/quest.hpp"
#include "saves/bundle.hpp"
#include "saves/save_file.hpp"
#include "sealed.hpp"

namespace {

// The checkpoint and the deliveries are read only in loading, so this loads too, as whatever game it claims.
void load(const std::string& bytes) {
  try {
    const takt::Save save = takt::Save::decode(bytes);
    const takt::ReplayHeader& header = save.replay.header;
    takt::Game game = quest::game(header.game_version);
    game.name = header.game;
    game.progress = [](const takt::Simulation& /*simulation*/) { return std::vector<std::byte>{}; };
    game.resume = [](takt::Simulation& simulation, const takt::Checkpoint& /*checkpoint*/) {
      simulation.scenes<quest::Shared>().push<quest::Floor>();
    };
    takt::Simulation simulation{game, {.seed = header.seed, .memory_limit = 64 << 20, .rules = header.rules}};
    takt::SaveLoader loader{simulation, save};
    int frames = 0;
    if (loader.advance([&] { return ++frames < 100; })) simulation.step();
    static_cast<void>(simulation.audio().music().held());
  } catch (const takt::Error& refusal) {
    if (!std::string_view{refusal.what()}.starts_with("save: ")) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t head_size = takt::detail::Envelope::head_size;
  const std::string bytes{reinterpret_cast<const char*>(data), size};
  load(bytes);
  const std::size_t replay = bytes.find(takt::detail::format::magic, head_size);
  if (replay != std::string::npos) {
    takt::detail::Envelope envelope = takt::detail::save_envelope;
    for (; envelope.version > 0; --envelope.version)
      load(envelope.sealed(bytes.substr(head_size, replay - head_size) + sealed(bytes.substr(replay))));
  }
  static_cast<void>(takt::detail::Bundle{"quest"}.decode(takt::detail::bundle_envelope.sealed(bytes)));
  return 0;
}
