#include "speaker.hpp"

#include <SDL_mixer.h>

#include <chrono>
#include <iostream>

#include "takt/defer.hpp"

namespace takt::host {

// The device keeps a rate of its own, since SDL 2's resampler clicks where its blocks meet.
Speaker::Device::Device(const char* driver) {
  if (driver) SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
  const auto reset = defer([] { SDL_ResetHint(SDL_HINT_AUDIODRIVER); });
  audio.emplace(SDL_INIT_AUDIO, "there is no audio device");
  check(Mix_OpenAudioDevice(48000, AUDIO_S16SYS, 2, 512, nullptr, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE),
        "there is no audio device");
  Mix_QuerySpec(&rate, nullptr, nullptr);
}

Speaker::Device::~Device() { Mix_CloseAudio(); }

Speaker::Speaker(const Game& game, Output output) {
  try {
    if (output == Output::device) device_.emplace(nullptr);
  } catch (const Error& error) {
    std::cerr << "The game runs silent, as " << error.what() << '\n';
  }
  heard_ = device_.has_value();
  // SDL's dummy device lets a silent game find its broken files too.
  if (!device_) device_.emplace("dummy");

  const auto mix = [](void* mixer, Uint8* levels, int bytes) {
    static_cast<Mixer*>(mixer)->mix(
        {reinterpret_cast<std::int16_t*>(levels), static_cast<std::size_t>(bytes) / 2});
  };
  Mix_SetPostMix(mix, &mixer_.emplace(game, device_->rate));
}

// NOLINTNEXTLINE(bugprone-exception-escape): letting go of all sounds starts none, so it cannot fail
Speaker::~Speaker() {
  mixer_->release_all();
  wait_for_silence(Seconds{0.2});
  Mix_SetPostMix(nullptr, nullptr);
}

void Speaker::finish(const Audio& audio) {
  mixer_->release_held();
  for (const Sound& sound : detail::sounds_after_step(audio)) mixer_->play(sound);
  wait_for_silence(Seconds{3});
}

void Speaker::wait_for_silence(Seconds at_most) const {
  if (!heard_ || mixer_->silent()) return;
  const auto limit = std::chrono::steady_clock::now() + at_most;
  while (!mixer_->silent() && std::chrono::steady_clock::now() < limit) SDL_Delay(5);
  SDL_Delay(30);  // for what the limiter and the device still hold
}

}  // namespace takt::host
