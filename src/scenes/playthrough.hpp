#pragma once

#include <cstdint>

#include "takt/detail/scenes/scene_base.hpp"

namespace takt::detail {

/// Follows a game between its menus and its play, for those who save it. It lies in the world, so it rewinds,
/// but no logic reads it.
struct Playthrough {
  /// What is on the stack of scenes.
  enum class Place : std::uint8_t { only_menus, menu_over_play, play };

  [[nodiscard]] static Place place_of(const Director& director) {
    const std::size_t under_menus = director.size_under_menus();
    if (under_menus == 0) return Place::only_menus;
    return under_menus < director.size() ? Place::menu_over_play : Place::play;
  }

  /// After each frame.
  void follow(std::int64_t frame, Place before, Place after, bool passed_checkpoint) noexcept {
    if (before == Place::play) ++frames_played;
    if (after == Place::play) last_played = frame;
    if (passed_checkpoint) {
      left = false;
      if (before != Place::only_menus) return;
      frames_played = 0;
      begun_in = frame;
    } else if (before == Place::only_menus && after != Place::only_menus) {
      came_from_menus = true;
      if (std::exchange(left, false)) reentered_in = frame;
    } else if (before != Place::only_menus && after == Place::only_menus) {
      left = true;
    }
  }

  std::int64_t frames_played = 0;
  /// The latest frame that ended with no menu on top.
  std::int64_t last_played = 0;
  /// The latest frame that reached a checkpoint with nothing but menus open.
  std::int64_t begun_in = 0;
  /// The latest frame that went from the menus back to play with no checkpoint. That may be a new game too.
  std::int64_t reentered_in = 0;
  bool left = false;  ///< play has given way to the menus since the last checkpoint
  bool came_from_menus = false;
  /// Something has failed in or since the frame of the last checkpoint, so a part of the game may be missing.
  bool faulted = false;
};

}  // namespace takt::detail
