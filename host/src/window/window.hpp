#pragma once

#include <memory>

#include "input/devices.hpp"
#include "input/resting_pointer.hpp"
#include "input/touch_controls.hpp"
#include "play/machine.hpp"
#include "takt/host/sdl.hpp"
#include "window/fullscreen.hpp"
#include "window/screen.hpp"
#include "window/stand_in.hpp"

namespace takt::host {

/// Shows a play, and gives each event to whoever it is for: the host, the overlay or the game.
class Window final : public Frontend {
 public:
  /// The arguments must outlive it. It restarts the loop's `timer` after time that owes no frames.
  Window(Machine& machine, Play& play, LapTimer& timer);

  /// False when the player closes the window.
  [[nodiscard]] bool handle_events();
  void draw(float blend);
  [[nodiscard]] const Devices& devices() const noexcept { return devices_; }

  [[nodiscard]] Motion wanted_motion() override;
  void on_frame(std::span<const SeatRequest> requests) override;
  [[nodiscard]] bool wants_frames() const override { return overlay_->wants_steps(); }
  [[nodiscard]] bool shows(const Fault& fault) override { return overlay_->report(fault); }
  void replace(const std::function<void()>& change) override;
  [[nodiscard]] Wishes take_wishes() override;
  void copy_invitation() override;
  /// For code that the system calls while the window waits for it.
  void recall_stand_in() { stand_in_.recall(); }

  Stopwatch drawing;

 private:
  void renew_overlay();
  [[nodiscard]] bool next_event(SDL_Event& event, bool connected);
  [[nodiscard]] bool is_for_company(const SDL_Event& event);
  void handle_touch(const SDL_Event& event);
  void handle_loss(const SDL_Event& event);
  [[nodiscard]] bool can_rewind() const;
  [[nodiscard]] bool rewinds() const { return (rewind_key_ || touch_.holds_rewind()) && can_rewind(); }
  [[nodiscard]] Notice with_own_signs(const View& view);
  [[nodiscard]] bool is_for_rewind(const SDL_Event& event);

  Machine& machine_;
  Play& play_;
  LapTimer& timer_;
  Screen screen_{machine_.game, machine_.options.font};
  Fullscreen fullscreen_{screen_.window()};
  Devices devices_{machine_.player.mapper, [this](Vec2 point) { return screen_.to_canvas(point); }};
  TouchControls touch_{machine_.game, machine_.player.mapper,
                       [this](Vec2 pixel) { return screen_.renderer().to_canvas(pixel); }};
  RestingPointer pointer_{screen_.corner()};
  std::shared_ptr<Overlay> overlay_;
  bool rewind_key_ = false;
  Wishes wishes_;
  StandIn stand_in_{[this] { play_.keep_up(timer_.lap(), false); }};
};

}  // namespace takt::host
