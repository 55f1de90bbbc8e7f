#pragma once

#include <functional>

namespace takt::host {

/// While it lives, `store` is called where the system may end the game with no further picture: when a page
/// is hidden, when Windows logs out, and when a library calls `exit`, as Xlib does once the display is gone.
/// It is never called from within the game's own code. Make it on the thread that steps, one at a time.
class LastChance {
 public:
  explicit LastChance(std::function<void()> store);
  LastChance(const LastChance&) = delete;
  LastChance& operator=(const LastChance&) = delete;
  ~LastChance();

  static void take();
};

}  // namespace takt::host
