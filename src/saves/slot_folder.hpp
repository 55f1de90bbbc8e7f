#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scenes/save_desk.hpp"
#include "takt/saves/save.hpp"

namespace takt::detail {

/// The files of one game's slots. Each has its newest save and the one before. A call that fails is an
/// `Error`, whose text is for the player and goes into replays, so it names no folder.
class SlotFolder {
 public:
  SlotFolder(std::filesystem::path folder, std::string game, std::uint32_t game_version);

  /// Also removes the drafts that a killed process has left.
  [[nodiscard]] std::vector<SlotEntry> open() const;
  [[nodiscard]] std::optional<SlotEntry> describe(int slot) const;

  /// The newest save or, if that is missing or damaged, the one before.
  [[nodiscard]] Save read(int slot) const;
  [[nodiscard]] Save read_previous(int slot) const;
  void write(int slot, const Save& save) const;
  void erase(int slot) const;

 private:
  struct File {
    enum class State : std::uint8_t {
      missing,
      good,
      damaged,
      foreign,  // it may well be good, for another program or at another time
    };

    std::filesystem::path path;
    State state = State::missing;
    std::string problem{};
    Save save{};
  };

  [[nodiscard]] std::filesystem::path path_of(int slot, bool previous) const;
  [[nodiscard]] File examine(int slot, bool previous) const;
  [[nodiscard]] static File& choose(File& newest, File& previous) noexcept;

  std::filesystem::path folder_;
  std::string game_;
  std::uint32_t game_version_;
};

}  // namespace takt::detail
