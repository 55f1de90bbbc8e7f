#pragma once

#include <array>
#include <vector>

#include "takt/kit.hpp"

namespace grove {

namespace kit = takt::kit;
using namespace std::chrono_literals;
using takt::Action;
using takt::Rect;
using takt::Task;
using takt::Vec2;

inline constexpr Vec2 screen{960, 540};

struct Assets {
  std::array<kit::TileMap, 3> rooms;
  kit::Sheet figures;
  kit::Words words;
};

/// What a save keeps through a patch. The party shares it.
struct Progress {
  std::size_t room = 0;
  int coins = 0;
  int hearts = 3;  // of each hero, when it is whole
  bool has_quest = false;
  bool had_gift = false;
  bool has_sword = false;
  std::array<bool, takt::Input::seat_count> on_sofa{true};
};

struct Shared {
  Shared() { takt::watch("won", won); }

  takt::Constant<Assets> assets;
  Progress progress;
  bool won = false;
};

std::vector<std::byte> checkpoint_of(const Progress& progress);
Task<> options(kit::Ui& ui, kit::Who who, const Assets& assets);
/// Clicks for a scene's menus, for ever.
Task<> sound_menus(const kit::Ui& ui, takt::Audio& audio);

class Title final : public takt::Scene<Shared> {
  Task<> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  kit::Ui ui_;
};

}  // namespace grove
