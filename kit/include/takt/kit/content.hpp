#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/constant.hpp"
#include "takt/game.hpp"
#include "takt/kit/sheet.hpp"
#include "takt/kit/tile_map.hpp"
#include "takt/kit/words.hpp"
#include "takt/simulation.hpp"

namespace takt::kit {

/// Reads a game's files, by their names in one folder. A file that cannot be used is an `Error` with its
/// name, the place in it and the cause.
class Files {
 public:
  static constexpr std::size_t size_limit = std::size_t{64} << 20U;  ///< of one file
  /// The images that it finds get ids from this one on.
  static constexpr ImageId first_image{0x8000};

  /// It adds the images that the files name to the game, which must outlive it.
  Files(Game& game, const std::filesystem::path& folder);

  /// From Tiled, as TMX or JSON.
  [[nodiscard]] TileMap map(const std::filesystem::path& name);
  /// The JSON data that Aseprite exports with a sprite sheet.
  [[nodiscard]] Sheet sheet(const std::filesystem::path& name);
  /// A JSON object that gives each of the game's texts in another language. `title` is what players call
  /// that.
  [[nodiscard]] Language language(std::string title, const std::filesystem::path& name);
  /// For a format of your own. It has no byte order mark, and its lines end in '\n'.
  [[nodiscard]] std::string text(const std::filesystem::path& name);
  /// Pixels of the colour `key` are transparent.
  [[nodiscard]] ImageId image(const std::filesystem::path& name, std::optional<Color> key = {});

  /// Of all text that it has read.
  [[nodiscard]] const Digest& digest() const noexcept { return digest_; }

 private:
  Game& game_;
  std::filesystem::path folder_;
  Digest digest_;
  std::map<std::pair<std::filesystem::path, std::uint64_t>, ImageId> images_;
};

/// Calls `read(files)` now, and makes what it returns constant data, which each world finds in that member of
/// its shared state before `Game::start`. In a development build the host calls it again when one of the
/// files changes. A game has one such call.
template <class Shared, class Data, class Read>
  requires std::is_invocable_r_v<Data, const Read&, Files&>
void add_content(Game& game, const std::filesystem::path& folder, Constant<Data> Shared::* member,
                 Read read) {
  if (game.content.install)
    throw Error{"This game has its content already. Read all of it in one call of add_content."};
  Files files{game, folder};
  auto data = std::make_shared<Data>(read(files));
  const auto source =
      std::make_shared<ConstantSource<Data>>("content", files.digest(), [data] { return std::move(*data); });
  // This copy keeps the data, so it is moved only once.
  game.content.install = [source, member, kept = source->load()](Simulation& simulation) {
    simulation.shared<Shared>().*member = kept;
  };
  game.content.read_again = [folder, member, read](Game& changed) {
    changed.content = {};
    add_content(changed, folder, member, read);
  };
}

}  // namespace takt::kit
