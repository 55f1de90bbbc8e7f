#pragma once

#include <SDL.h>

#include "host/probe.hpp"

namespace host_test {

/// Runs in an empty working folder, with a window that nobody sees and a player's folder of its own.
struct InFolder : testing::Test {
  InFolder() {
    create_directory(folder.path);
    current_path(folder.path);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("XDG_DATA_HOME", data().c_str(), 1);
  }
  ~InFolder() override { current_path(start); }

  [[nodiscard]] std::filesystem::path data() const { return folder.path / "Ω data é"; }

  static void push_key(SDL_Scancode key, Uint32 type, Uint16 modifiers = 0, bool repeat = false) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = key;
    event.key.keysym.mod = modifiers;
    event.key.repeat = repeat ? 1 : 0;
    SDL_PushEvent(&event);
  }

  std::filesystem::path start = std::filesystem::current_path();
  ScratchFile folder;
};

}  // namespace host_test
