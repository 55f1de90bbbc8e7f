#pragma once

#include "fullscreen.hpp"
#include "takt/settings.hpp"

namespace takt::host {

/// Keeps the window and `setting::fullscreen` alike: whichever has changed leads.
class FullscreenSetting {
 public:
  void match(Fullscreen& window, Settings& settings) {
    const bool wanted = settings.get(setting::fullscreen);
    if (wanted != agreed_) window.set(wanted);
    agreed_ = window.on();
    settings.set(setting::fullscreen, agreed_);
  }

 private:
  bool agreed_ = false;
};

}  // namespace takt::host
