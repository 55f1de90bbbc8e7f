#include "window/window.hpp"

#include <utility>

#include "platform/browser.hpp"

namespace takt::host {
namespace {

struct NoOverlay final : Overlay {
  bool wants_text() override { return false; }
  [[nodiscard]] bool wants_steps() const override { return false; }
};

}  // namespace

Window::Window(Machine& machine, Play& play, LapTimer& timer)
    : machine_(machine), play_(play), timer_(timer) {
  renew_overlay();
}

bool Window::handle_events() {
  const View view = play_.view();
  machine_.player.mapper.set_in_menu(view.simulation.in_menu() || view.notice.takes_keys);
  if constexpr (browser::present) devices_.type(browser::take_typed(), browser::composition());
  for (SDL_Event event; next_event(event, view.company.connected);) {
    if (event.type == SDL_QUIT) return false;
    // A hidden tab is given no pictures.
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SHOWN) timer_.lap();
    if (const auto motion = pointer_.missed_motion(event)) {
      screen_.renderer().fit(machine_.game, overlay_->game_area(screen_.area()));
      if (!overlay_->handle(*motion)) devices_.handle(*motion);
    }
    handle_loss(event);
    if (fullscreen_.handle(event)) {
      machine_.player.mapper.shortcut_used();
      continue;
    }
    if (overlay_->handle(event) || is_for_rewind(event) || is_for_company(event)) continue;
    handle_touch(event);
    devices_.handle(event);
  }
  return true;
}

bool Window::next_event(SDL_Event& event, bool connected) {
  bool found = false;
  stand_in_.during(connected && !browser::present, [&] { found = SDL_PollEvent(&event) != 0; });
  return found;
}

// A page has fields and buttons for these.
bool Window::is_for_company(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN || browser::present || devices_.wants_keys()) return false;
  const Company company = play_.view().company;
  const SDL_Keysym& key = event.key.keysym;
  if (company.seat_wanted && key.scancode == SDL_SCANCODE_F2) {
    wishes_.frees_seats = true;
  } else if (company.in_lobby && is_paste(key)) {
    wishes_.pasted = copied_line();
  } else if (company.in_lobby && is_command(key, SDLK_c, SDL_SCANCODE_C)) {
    copy_invitation();
  } else {
    return false;
  }
  return true;
}

Wishes Window::take_wishes() {
  if constexpr (browser::present) return {browser::take_pasted(), browser::frees_seats()};
  return std::exchange(wishes_, {});
}

void Window::copy_invitation() {
  const std::string& link = play_.view().simulation.viewer().invitation;
  if (link.empty()) return;
  if constexpr (browser::present) {
    browser::copy_invitation();
  } else if (SDL_SetClipboardText(link.c_str()) == 0) {
    machine_.reports.show("The link is copied. Send it to a friend.");
  }
}

void Window::handle_touch(const SDL_Event& event) {
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) touch_.release_all();
  if (event.type != SDL_FINGERDOWN && event.type != SDL_FINGERMOTION && event.type != SDL_FINGERUP) return;
  const SDL_TouchFingerEvent& finger = event.tfinger;
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(finger.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)
    return;  // a laptop's
  const Vec2 at{finger.x * static_cast<float>(screen_.area().w),
                finger.y * static_cast<float>(screen_.area().h)};
  if (event.type == SDL_FINGERUP) return touch_.release(finger.fingerId);
  event.type == SDL_FINGERDOWN ? touch_.press(finger.fingerId, at) : touch_.move(finger.fingerId, at);
}

// Of a sound device, or of all that the graphics card held.
void Window::handle_loss(const SDL_Event& event) {
  if (machine_.speaker) machine_.speaker->handle(event);
  if (event.type != SDL_RENDER_DEVICE_RESET) return;
  overlay_.reset();
  screen_.renew(machine_.game, machine_.options.font);
  renew_overlay();
  timer_.lap();
}

bool Window::can_rewind() const {
  const Session* session = play_.view().session;
  return machine_.flags.rewind_key && session && session->can_rewind();
}

bool Window::is_for_rewind(const SDL_Event& event) {
  if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) ||
      event.key.keysym.scancode != SDL_SCANCODE_BACKSPACE || !machine_.flags.rewind_key ||
      play_.view().network)
    return false;
  const bool rewinds = event.type == SDL_KEYDOWN && !devices_.wants_keys();
  if (event.key.repeat == 0) rewind_key_ = rewinds;
  return rewinds;
}

Motion Window::wanted_motion() {
  if (rewinds()) return Motion::backwards;
  return overlay_->may_step() ? Motion::forwards : Motion::still;
}

void Window::on_frame(std::span<const SeatRequest> requests) {
  devices_.rumble(requests);
  overlay_->stepped();
}

void Window::replace(const std::function<void()>& change) {
  if (!overlay_->stays_for_reload()) overlay_.reset();
  const int revision = machine_.content_revision;
  change();
  try {
    if (machine_.content_revision != revision) screen_.renderer().load_images(machine_.game);
  } catch (const Error& error) {
    detail::log_error(error.what());
    machine_.reports.show(error.what());
  }
  renew_overlay();
  timer_.lap();
}

// There is none while a save is loaded.
void Window::renew_overlay() {
  const View view = play_.view();
  const OverlayContext context{screen_.window(), screen_.target(),      view.simulation,
                               view.session,     machine_.options.font, view.network};
  if (!view.session && !view.network) {
    overlay_.reset();
  } else if (overlay_) {
    overlay_->reloaded(context);
  } else if (machine_.options.make_overlay) {
    overlay_ = machine_.options.make_overlay(context);
  }
  if (!overlay_) overlay_ = std::make_shared<NoOverlay>();
}

Notice Window::with_own_signs(const View& view) {
  Notice notice = view.notice;
  notice.banner = machine_.banner();
  notice.composition = devices_.composition();
  notice.rewinding = rewinds();
  if (view.simulation.in_menu() && can_rewind() && !view.company.in_lobby && !touch_.shown())
    notice.hint = "Hold Backspace to rewind";
  return notice;
}

void Window::draw(float blend) {
  fullscreen_.match(machine_.player.mapper.settings());
  devices_.match_text_input(overlay_->wants_text(), screen_.caret());
  const View view = play_.view();
  touch_.lay_out({static_cast<float>(screen_.area().w), static_cast<float>(screen_.area().h)},
                 screen_.density(), can_rewind());
  try {
    const auto lap = drawing.lap();
    screen_.renderer().draw(view.simulation, blend, overlay_->game_area(screen_.area()),
                            with_own_signs(view));
    if (touch_.shown()) screen_.renderer().draw_over([this](Canvas& canvas) { touch_.draw(canvas); });
    overlay_->draw();
    SDL_RenderFlush(screen_.target());
  } catch (const detail::SeekRefused& refusal) {  // these two are from a seek by the overlay
    detail::log_error(refusal.what());
  } catch (const RecordingStopped& error) {
    machine_.outputs.lose_recording(error);
  }
  if constexpr (browser::present) {
    browser::showing(view.simulation.world().frame());
    browser::show_company(view.simulation.viewer().invitation, view.company.in_lobby, view.company.guest,
                          view.company.seat_wanted);
  }
  stand_in_.during(view.company.connected && !browser::present,
                   [this] { SDL_RenderPresent(screen_.target()); });
}

}  // namespace takt::host
