#include "audio/speaker.hpp"

#include <SDL_mixer.h>

#include <algorithm>
#include <utility>

#include "platform/browser.hpp"
#include "takt/defer.hpp"

namespace takt::host {
namespace {

// In samples. A browser mixes between two pictures, so a block must last longer than a slow one.
constexpr int device_block = browser::present ? 2048 : 512;

}  // namespace

Speaker::Device::Device(const char* driver) {
  if (driver) SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
  const auto reset = defer([] { SDL_ResetHint(SDL_HINT_AUDIODRIVER); });
  SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE,
              "fast");  // libsamplerate's, as SDL 2's own clicks where its blocks meet
  audio.emplace(SDL_INIT_AUDIO, "there is no audio device");
  if (!open()) throw Error{with_cause("there is no audio device")};
}

Speaker::Device::~Device() { close(); }

bool Speaker::Device::open() {
  is_open = Mix_OpenAudioDevice(rate > 0 ? rate : 48000, AUDIO_S16SYS, 2, device_block, nullptr,
                                rate > 0 ? 0 : SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
  if (is_open) Mix_QuerySpec(&rate, nullptr, nullptr);
  return is_open;
}

void Speaker::Device::close() noexcept {
  if (std::exchange(is_open, false)) Mix_CloseAudio();
}

Speaker::Speaker(const Game& game, Output output) {
  try {
    if (output == Output::device) device_.emplace(nullptr);
  } catch (const Error& error) {
    detail::log_warning(std::string{"The game runs silent, as "} + error.what());
  }
  heard_ = device_.has_value();
  // SDL's dummy device lets a silent game find its broken files too.
  // It needs a thread, but a browser's own device is always there.
  if (!device_) device_.emplace(browser::present ? nullptr : "dummy");

  mixer_.emplace(game, device_->rate);
  connect();
}

void Speaker::connect() {
  const auto mix = [](void* mixer, Uint8* levels, int bytes) {
    static_cast<Mixer*>(mixer)->mix(
        {reinterpret_cast<std::int16_t*>(levels), static_cast<std::size_t>(bytes) / 2});
  };
  Mix_SetPostMix(mix, &*mixer_);
}

// SDL reports the loss only of a device that is open.
void Speaker::handle(const SDL_Event& event) {
  if ((event.type != SDL_AUDIODEVICEREMOVED && event.type != SDL_AUDIODEVICEADDED) ||
      event.adevice.iscapture != 0)
    return;
  if (event.type == SDL_AUDIODEVICEREMOVED) device_->close();
  if (!device_->is_open && device_->open()) connect();
}

// NOLINTNEXTLINE(bugprone-exception-escape): letting go of all sounds starts none, so it cannot fail
Speaker::~Speaker() {
  if constexpr (!browser::present) {  // which mixes on this thread, so that waiting would not help
    mixer_->release_all();
    allow(Seconds{0.2});
    while (finishing()) SDL_Delay(5);
  }
  Mix_SetPostMix(nullptr, nullptr);
}

Mixer* Speaker::mixer() noexcept {
  if constexpr (browser::present) return browser::plays_sound() ? &*mixer_ : nullptr;
  return device_->is_open ? &*mixer_ : nullptr;
}

void Speaker::finish(const Audio& audio) {
  if (!mixer()) return;
  mixer_->release_held();
  for (const Sound& sound : detail::sounds_after_step(audio)) mixer_->play(sound);
  allow(Seconds{3});
}

void Speaker::allow(Seconds for_last_sounds) {
  if (heard_ && device_->is_open && !mixer_->silent())
    finished_at_ = std::chrono::steady_clock::now() + for_last_sounds;
}

bool Speaker::finishing() {
  const Moment now = std::chrono::steady_clock::now();
  const Seconds buffered{3.0 * device_block / device_->rate};  // what the limiter and the device still hold
  if (mixer_->silent()) finished_at_ = std::min(finished_at_, now + buffered);
  return now < finished_at_;
}

}  // namespace takt::host
