#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takt/audio.hpp"
#include "takt/best.hpp"
#include "takt/bindings.hpp"
#include "takt/canvas.hpp"
#include "takt/checkpoint.hpp"
#include "takt/math.hpp"
#include "takt/scene_list.hpp"
#include "takt/settings.hpp"
#include "takt/touch.hpp"

namespace takt {

class Simulation;
class World;

struct Game;

/// Data that a game has read from files. `kit::add_content` fills this in.
struct GameContent {
  std::vector<std::filesystem::path> files{};
  /// Puts the data into a world. It is called before `Game::start`, each time that is.
  std::function<void(Simulation&)> install{};
  /// Renews a copy of the game from the files. In a development build, the host calls it when one has
  /// changed.
  std::function<void(Game&)> read_again{};
};

/// All that a `Simulation` or the host must know of a game.
struct Game {
  std::string name{};  ///< the window's title, and what a replay is checked against
  int frames_per_second = 60;
  Vec2 size{960, 540};  ///< of the canvas, which the host scales to the window
  SceneList scenes{};
  Bindings bindings{};
  TouchLayout touch{};
  Settings settings{};  ///< add your own settings to the standard ones

  std::map<ImageId, std::filesystem::path> images{};  ///< PNG files
  std::map<ClipId, std::filesystem::path> clips{};    ///< WAV and OGG files
  std::map<TrackId, Track> tracks{};                  ///< the music
  std::map<FontId, std::filesystem::path> fonts{};    ///< TrueType and OpenType files, for `TextStyle::font`
  std::vector<std::filesystem::path> fallback_fonts{};  ///< tried in turn for a letter that a font lacks
  /// For pixel art: the host enlarges the canvas only by a whole number, and leaves a wider border.
  bool integer_scaling = false;
  std::filesystem::path icon{};           ///< a PNG file, for the window
  std::map<ImageId, Color> color_keys{};  ///< pixels of an image that have its colour here are transparent
  GameContent content{};

  /// Called for each new world, before its first scene: the place for `World::track`.
  std::function<void(World&)> prepare{};
  /// Called for each new world, after the scenes' shared state is made and before the first scene enters. Use
  /// it to put levels and other data into `Simulation::shared`. Do not step or draw here. It is called again
  /// at each checkpoint, so read your files beforehand and not in it.
  std::function<void(Simulation&)> start{};
  /// Stored in saves and replays. Raise it with each release that changes the game's logic or checkpoint
  /// data.
  std::uint32_t version = 0;
  /// Called after `start` whenever the game is rebuilt from a checkpoint, both during play and on loading a
  /// save. Use it to copy the checkpoint's value into `Simulation::shared`. It may open a scene with
  /// `Simulation::scenes`. If it opens none, the first scene enters. It runs as the world's own code, as a
  /// scene's `enter` does, so the Takt containers that it builds rewind.
  std::function<void(Simulation&, const Checkpoint&)> resume{};
  /// The counterpart of `resume`: gives the checkpoint's value that would describe the game now, or
  /// `std::nullopt` for "not now", and then its last value stands. It is asked at each save and about once a
  /// second, but not while only menus are open. It must change nothing.
  std::function<std::optional<std::vector<std::byte>>(const Simulation&)> progress{};
  /// For a game whose checkpoints hold what is now a `Best`: gives those values. It is called for the
  /// player's saves of format 1, which are older than the bests, so that they need not be loaded to count.
  std::function<std::vector<std::pair<Best, Score>>(const Checkpoint&)> find_bests{};
};

}  // namespace takt
