#include "window.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <memory>
#include <string_view>
#include <utility>

#include "browser.hpp"
#include "devices.hpp"
#include "fullscreen.hpp"
#include "fullscreen_setting.hpp"
#include "icon.hpp"
#include "interrupts.hpp"
#include "renderer.hpp"
#include "resting_pointer.hpp"
#include "speaker.hpp"
#include "takt/host/sdl.hpp"
#include "takt/pacer.hpp"
#include "takt/skip.hpp"

namespace takt::host {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

SDL_Window* open_window(const Game& game) {
  // With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
    throw Error{"There is no display. Add --headless to run without a window."};

  const int zoom =
      game.size.x < 960 ? std::max(1, static_cast<int>(std::min(960 / game.size.x, 720 / game.size.y))) : 1;
  return check(SDL_CreateWindow(game.name.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                zoom * static_cast<int>(game.size.x), zoom * static_cast<int>(game.size.y),
                                SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
               "The window cannot be opened");
}

class Window {
 public:
  Window(Play& play, const Flags& flags, const Options& options)
      : play_(play),
        flags_(flags),
        options_(options),
        window_(open_window(game())),
        target_(
            check(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "There is no renderer")),
        renderer_(target_.get(), game(), options.font),
        speaker_(game(), Speaker::Output::device),
        devices_(play.player().mapper,
                 [this](Vec2 point) { return renderer_.to_canvas(point * pixel_density()); }),
        pacer_(game().frames_per_second) {
    if (const Surface icon = load_icon(game())) SDL_SetWindowIcon(window_.get(), icon.get());
    make_overlay();
    obey_settings();
    draw(1);
    last_ = Clock::now();
  }

  bool tick() {
    if (handle_events()) {
      if (motion_ != Motion::over) play_and_draw();
      if (motion_ != Motion::over || speaker_.finishing()) return true;
    }
    if (flags_.timing) std::cerr << "drawing: " << drawing_ << '\n';
    if (dropped_ > 0.1s)
      std::cerr << "The game could not keep up, and dropped " << dropped_.count() << " s.\n";
    return false;
  }

 private:
  struct NoOverlay final : Overlay {
    bool wants_text() override { return false; }
  };

  enum class Motion : std::uint8_t { still, forwards, backwards, over };

  void play_and_draw() {
    if (play_.outdated()) {
      if (!play_.past() || !overlay_->stays_for_reload()) overlay_.reset();
      play_.renew();
      if (!play_.past()) overlay_.reset();
      overlay_ ? overlay_->reloaded(overlay_context()) : make_overlay();
      last_ = Clock::now();
    }
    const Clock::time_point now = Clock::now();
    const std::optional<Pace> own_pace = play_.keep_time(feedback_);
    const Pace pace = own_pace ? *own_pace : pacer_.advance(now - std::exchange(last_, now));
    dropped_ += pace.dropped;

    if (own_pace) {
      motion_ = keep_up(pace);
    } else {
      for (int step = 0; step < pace.steps && motion_ != Motion::over; ++step) motion_ = advance(now + 12ms);
    }
    obey_settings();
    if (motion_ == Motion::over && play_.simulation().finished()) speaker_.finish(play_.simulation().audio());
    if (motion_ == Motion::over) return;
    const float blend = motion_ == Motion::backwards ? 1 - pace.blend : pace.blend;
    draw(motion_ == Motion::still ? 1 : blend);
  }

  [[nodiscard]] OverlayContext overlay_context() const {
    return {window_.get(), target_.get(), play_.simulation(), *play_.past(), renderer_.font_file()};
  }

  void make_overlay() {
    if (play_.past() && options_.make_overlay) overlay_ = options_.make_overlay(overlay_context());
    if (play_.network_statistics() && options_.make_network_overlay) {
      overlay_ = options_.make_network_overlay({window_.get(), target_.get(), play_.simulation(),
                                                [this] { return *play_.network_statistics(); },
                                                renderer_.font_file()});
    }
    if (!overlay_) overlay_ = std::make_shared<NoOverlay>();
  }

  void obey_settings() {
    Settings& settings = play_.player().mapper.settings();
    speaker_.set_volumes(settings.get(setting::music_volume), settings.get(setting::effects_volume));
    fullscreen_setting_.match(fullscreen_, settings);
    devices_.match_text_input(overlay_->wants_text());
    play_.player().store_soon();
  }

  [[nodiscard]] const Game& game() const { return play_.simulation().game(); }

  [[nodiscard]] float pixel_density() const {
    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(window_.get(), &points, nullptr);
    SDL_GetRendererOutputSize(target_.get(), &pixels, nullptr);
    return static_cast<float>(pixels) / static_cast<float>(points);
  }

  [[nodiscard]] SDL_Point corner() const {
    SDL_Point point{};
    SDL_GetWindowPosition(window_.get(), &point.x, &point.y);
    return point;
  }

  [[nodiscard]] SDL_Rect game_area() const {
    SDL_Rect whole{};
    SDL_GetRendererOutputSize(target_.get(), &whole.w, &whole.h);
    return overlay_->game_area(whole);
  }

  void point_anew(const SDL_Event& motion) {
    renderer_.fit(game(), game_area());
    if (!overlay_->handle(motion)) devices_.handle(motion);
  }

  // False when the player closes the window, or interrupts the game.
  bool handle_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return false;
      // A hidden tab is given no pictures, and owes no frames for them.
      if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SHOWN) last_ = Clock::now();
      if (const auto motion = pointer_.missed_motion(event)) point_anew(*motion);
      if (fullscreen_.handle(event) || overlay_->handle(event)) continue;
      if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE &&
          event.key.repeat == 0 && play_.notice().escape_quits)
        return false;
      const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
      if (is_key && event.key.keysym.scancode == SDL_SCANCODE_BACKSPACE && flags_.rewind_key &&
          !flags_.networked()) {
        if (event.key.repeat == 0) rewind_key_ = event.type == SDL_KEYDOWN && !devices_.wants_keys();
        if (event.type == SDL_KEYUP || devices_.wants_keys()) devices_.handle(event);
      } else {
        devices_.handle(event);
      }
    }
    return !Interrupts::asked();
  }

  // Peers share one game, which no overlay may hold up.
  [[nodiscard]] bool overlay_lets_step() const { return !play_.past() || overlay_->may_step(); }

  // After frames that the play has run by itself.
  Motion keep_up(const Pace& pace) {
    if (play_.over()) return Motion::over;
    if (play_.notice().escape_quits) {
      speaker_.release_notes();
      return Motion::still;
    }
    const Simulation& simulation = play_.simulation();
    if (pace.steps > 0)
      skipping(simulation.world()) ? speaker_.skip(simulation.audio()) : speaker_.follow(simulation.audio());
    return Motion::forwards;
  }

  Motion advance(Clock::time_point limit) {
    const bool rewinds = rewind_key_ && play_.past() && play_.past()->can_rewind();
    if (!rewinds && overlay_lets_step()) return step_on();
    static_cast<void>(devices_.take());  // what is pressed while the game stands is not saved up
    play_.player().mapper.serve({});     // the next live frame asks anew
    speaker_.release_notes();
    if (!rewinds || play_.frame() == play_.past()->first_frame()) return Motion::still;
    return step_back(limit);
  }

  // Where the history has few snapshots, one step back takes many pictures. The game stands meanwhile.
  Motion step_back(Clock::time_point limit) {
    const auto in_time = [&] { return Clock::now() < limit; };
    if (!in_time()) return motion_;
    bool arrived = false;
    const auto running = play_.enter_frame();
    if (refused([&] { arrived = play_.past()->try_seek(play_.frame() - 1, in_time); }))
      rewind_key_ = false;  // the game plays on, until the key is pressed anew
    if (!arrived) return Motion::still;
    overlay_->stepped();
    return Motion::backwards;
  }

  template <class Seek>
  bool refused(Seek seek) {
    try {
      seek();
      return false;
    } catch (const detail::SeekRefused& error) {
      std::cerr << error.what() << '\n';
      return true;
    } catch (const RecordingStopped& error) {
      play_.lose_output(error);
      return false;
    }
  }

  // The frames of a skip run unheard, as many as leave the window alive.
  Motion step_on() {
    for (const Clock::time_point limit = Clock::now() + 12ms; !play_.over();) {
      if (!play_.ready()) return Motion::still;
      const bool live = !play_.past() || !play_.past()->replaying();
      const std::optional<Fault> fault = play_.step(devices_.take());
      overlay_->stepped();
      if (fault) return play_.past() && overlay_->report(*fault) ? Motion::still : Motion::over;
      if (!skipping(play_.simulation().world())) {
        if (live) devices_.rumble(play_.simulation().requests());
        speaker_.play(play_.simulation().audio());
        return play_.simulation().finished() ? Motion::over : Motion::forwards;
      }
      speaker_.skip(play_.simulation().audio());
      if (Clock::now() > limit || !overlay_lets_step()) return Motion::still;
    }
    return Motion::over;
  }

  void draw(float blend) {
    {
      const auto lap = drawing_.lap();
      Notice notice = play_.notice();
      notice.banner = play_.banner();
      renderer_.draw(play_.simulation(), blend, game_area(), notice);
      refused([&] { overlay_->draw(); });
      SDL_RenderFlush(target_.get());
    }
    SDL_RenderPresent(target_.get());
    if constexpr (browser::present) browser::showing(play_.frame());
  }

  Play& play_;
  const Flags& flags_;
  const Options& options_;
  Subsystem video_{SDL_INIT_VIDEO, "There is no display, so add --headless"};
  Owner<SDL_Window, SDL_DestroyWindow> window_;
  Fullscreen fullscreen_{window_.get()};
  FullscreenSetting fullscreen_setting_;
  Owner<SDL_Renderer, SDL_DestroyRenderer> target_;
  Renderer renderer_;
  Speaker speaker_;
  Devices devices_;
  Feedback feedback_{.play = [this](const Sound& sound) { speaker_.play(sound); },
                     .confirmed =
                         [this](std::span<const SeatRequest> requests) {
                           devices_.rumble(requests);
                           overlay_->stepped();
                         }};
  RestingPointer pointer_{corner()};
  Pacer pacer_;
  std::shared_ptr<Overlay> overlay_;
  Motion motion_ = Motion::still;
  bool rewind_key_ = false;
  Clock::time_point last_;
  Stopwatch drawing_;
  Seconds dropped_{};
};

}  // namespace

std::function<bool()> play_in_window(Play& play, const Flags& flags, const Options& options) {
  return [window = std::make_shared<Window>(play, flags, options)] { return window->tick(); };
}

}  // namespace takt::host
