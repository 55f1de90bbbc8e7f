#pragma once

#include <SDL_mixer.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "sdl.hpp"
#include "takt/audio.hpp"
#include "takt/game.hpp"
#include "voice.hpp"

namespace takt::host {

template <class Clips>
void check_clip(const Sound& sound, const Clips& clips) {
  const auto* clip = std::get_if<Clip>(&sound);
  if (clip && !clips.contains(clip->id))
    throw Error{"There is no clip " + std::to_string(static_cast<int>(clip->id)) +
                ". Add it to Game::clips."};
}

/// Plays what a world's `Audio` asks for, through SDL_mixer. There can be one at a time.
class Speaker {
 public:
  enum class Output : bool { none, device };

  /// Loads all of the game's clips. With no device, it says so and is silent.
  Speaker(const Game& game, Output output);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call after each step that is to be heard.
  void play(const Audio& audio);
  /// Lets go of all notes, while the game stands still or runs backwards.
  void release_notes() { hold({}); }

 private:
  static constexpr int channel_count = 64;

  struct Channel {
    std::optional<Voice> voice;
    std::optional<HeldSound> note;
  };
  struct Mixer {
    explicit Mixer(const char* driver);
    ~Mixer() { Mix_CloseAudio(); }
    std::optional<Subsystem> audio;
  };
  using Chunk = Owner<Mix_Chunk, Mix_FreeChunk>;

  void hold(const std::vector<HeldSound>& notes);
  void start(const Sound& sound, const std::optional<HeldSound>& note);

  std::optional<Mixer> mixer_;
  std::map<ClipId, Chunk> clips_;
  std::array<std::uint8_t, 4096> zeros_{};
  Chunk silence_;  // what a tone's channel plays, for its voice to write on
  std::array<Channel, channel_count> channels_;
  bool crowded_ = false;
};

}  // namespace takt::host
