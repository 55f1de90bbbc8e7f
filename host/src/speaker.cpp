#include "speaker.hpp"

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>

#include "takt/defer.hpp"

namespace takt::host {

Speaker::Mixer::Mixer(const char* driver) {
  if (driver) SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
  const auto reset = defer([] { SDL_ResetHint(SDL_HINT_AUDIODRIVER); });
  audio.emplace(SDL_INIT_AUDIO, "there is no audio device");
  check(Mix_OpenAudioDevice(Voice::sample_rate, AUDIO_S16SYS, 2, 512, nullptr, 0),
        "there is no audio device");
  Mix_AllocateChannels(channel_count);
}

Speaker::Speaker(const Game& game, Output output) {
  try {
    if (output == Output::device) mixer_.emplace(nullptr);
  } catch (const Error& error) {
    std::cerr << "The game runs silent, as " << error.what() << '\n';
  }
  // SDL's dummy device lets a silent game find its broken clips too.
  if (!mixer_) mixer_.emplace("dummy");

  silence_.reset(check(Mix_QuickLoad_RAW(zeros_.data(), sizeof zeros_), "Sound cannot start"));
  for (const auto& [id, file] : game.clips) {
    const std::string name = file.string();
    SDL_RWops* source = check(SDL_RWFromFile(name.c_str(), "rb"), name + ": cannot be read");
    clips_[id].reset(check(Mix_LoadWAV_RW(source, 1), name + ": cannot be loaded as a WAV or OGG sound"));
    if (clips_[id]->alen == 0) throw Error{name + ": holds no sound."};
  }
}

Speaker::~Speaker() { Mix_HaltChannel(-1); }

void Speaker::play(const Audio& audio) {
  hold(audio.held());
  for (const Sound& sound : audio.started()) start(sound, std::nullopt);
}

void Speaker::hold(const std::vector<HeldSound>& notes) {
  for (int index = 0; Channel & channel : channels_) {
    if (channel.note && std::ranges::find(notes, *channel.note) == notes.end()) {
      channel.voice->release();
      channel.note.reset();
    }
    if (channel.voice && (channel.voice->over() || Mix_Playing(index) == 0)) {
      Mix_HaltChannel(index);  // which also takes the voice off it
      channel.voice.reset();
    }
    ++index;
  }
  for (const HeldSound& note : notes)
    if (std::ranges::none_of(channels_, [&](const Channel& channel) { return channel.note == note; }))
      start(note.sound, note);
}

void Speaker::start(const Sound& sound, const std::optional<HeldSound>& note) {
  const auto* clip = std::get_if<Clip>(&sound);
  check_clip(sound, clips_);

  auto* channel = std::ranges::find_if(channels_, [](const Channel& each) { return !each.voice; });
  if (channel == channels_.end()) {
    if (!std::exchange(crowded_, true))
      std::cerr << "More than " << channel_count << " sounds play at once, so some are left out.\n";
    return;
  }
  channel->note = note;
  const auto shape = [](int /*channel*/, void* samples, int bytes, void* voice) {
    static_cast<Voice*>(voice)->shape(
        {static_cast<std::int16_t*>(samples), static_cast<std::size_t>(bytes) / 2});
  };
  const auto index = static_cast<int>(channel - channels_.data());
  Mix_RegisterEffect(index, shape, nullptr, &channel->voice.emplace(sound, note.has_value()));
  const int loops = clip && !note ? 0 : -1;
  check(Mix_PlayChannel(index, (clip ? clips_.at(clip->id) : silence_).get(), loops), "No sound");
}

}  // namespace takt::host
