#include <cstdint>
#include <cstdlib>
#include <string>

#include "../saves/quest.hpp"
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
  namespace save_file = takt::detail::save_file;
  const std::string bytes{reinterpret_cast<const char*>(data), size};
  load(bytes);
  const std::size_t replay = bytes.find(takt::detail::format::magic, save_file::head_size);
  if (replay != std::string::npos) {
    load(save_file::sealed(bytes.substr(save_file::head_size, replay - save_file::head_size) +
                           sealed(bytes.substr(replay))));
  }
  return 0;
}
